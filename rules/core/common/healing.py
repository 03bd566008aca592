"""Healing, which stops at the maximum and does nothing for the dead."""

from rules.core.fight import AnyFight
from rules.core.fighter import Fighter
from rules.core.text import Text, text


def regained(who: Fighter, hp: int, amount: int) -> int:
    """Gives what `amount` of healing adds to `hp`. A token with no known maximum takes it all."""
    most = (who.token.ceilings or {}).get("hp", hp + amount)
    return 0 if who.has("dead") else max(min(amount, most - hp), 0)


def too_late(who: Fighter) -> Text:
    """Says that `who`, which is dead or destroyed, gets nothing back."""
    return text(f"core.healing.{'destroyed' if who.token.is_machine else 'dead'}", who=who.name)


def heal(fight: AnyFight, who: Fighter, rule: str, hp: int, amount: int) -> int:
    """Lists the healing of `who`, which has `hp`. Returns the hit points for the ruleset to set."""
    row = fight.victim(who)
    if who.has("dead"):
        row.result, row.reason = "resisted", too_late(who)
        fight.result(rule, row.reason, "miss")
        return hp
    amount = fight.gm.number("healing", text("core.lever.healing", who=who.name), amount, 0, 10**6)
    row.result, row.healing, row.restored = "healed", amount, regained(who, hp, amount)
    fight.result(rule, text("core.healing", who=who.name, amount=amount))
    after = hp + row.restored
    fight.note(rule, text("core.healing.hp", who=who.name, before=hp, after=after), secret=who)
    return after
