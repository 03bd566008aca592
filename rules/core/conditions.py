"""G9: what a status means in every ruleset, whichever game system set it."""

from collections.abc import Set

from rules.core.fighter import Fighter
from rules.core.text import Text, literal, text

#: Other systems' spellings of a condition.
SPELLINGS = {
    "blinded": "blind",
    "sleep": "sleeping",
    "asleep": "sleeping",
    "fear": "frightened",
    "stun": "stunned",
    "paralysis": "paralyzed",
    "paralysed": "paralyzed",
}
_OTHER_SPELLINGS = frozenset(SPELLINGS)
HELPLESS = ("dead", "dying", "unconscious", "sleeping", "paralyzed", "petrified", "helpless")
CANNOT_DODGE = (*HELPLESS, "stunned")
#: It has run off the map. Its token stays at the edge, out of the fight.
FLED = "fled"
CANNOT_ACT = (*CANNOT_DODGE, "dazed", "cowering", FLED)
#: The conditions that have a name in every language.
KNOWN = (
    *CANNOT_ACT,
    "blind",
    "invisible",
    "prone",
    "shaken",
    "frightened",
    "sickened",
    "entangled",
)


def of(who: Fighter) -> Set[str]:
    """Gives the statuses of `who`, each in our spelling."""
    held = who.holdings.statuses
    return held if held.isdisjoint(_OTHER_SPELLINGS) else {SPELLINGS.get(s, s) for s in held}


def label(status: str) -> Text:
    status = SPELLINGS.get(status, status)
    return text(f"core.condition.{status}") if status in KNOWN else literal(status)


def has(who: Fighter, condition: str) -> bool:
    return condition in of(who)


def is_counted(who: Fighter, *conditions: str) -> bool:
    """Whether the game system has already put any of the conditions into the sheet's numbers."""
    return any(SPELLINGS.get(status, status) in conditions for status in who.token.counted)


def is_helpless(who: Fighter) -> bool:
    return not of(who).isdisjoint(HELPLESS)


def hindrance(who: Fighter) -> str | None:
    """Names the worst condition that keeps `who` from acting, if it has one."""
    return next(filter(of(who).__contains__, CANNOT_ACT), None)


def cannot_act(who: Fighter) -> Text:
    """Words the refusal for a token that has a `hindrance`."""
    return text("core.refuse.cannot_act", who=who.name, status=label(hindrance(who) or ""))


def can_act(who: Fighter) -> bool:
    return of(who).isdisjoint(CANNOT_ACT)


#: Whoever cannot act in its own turn cannot in another's either.
can_react = can_act


def can_dodge(who: Fighter) -> bool:
    return of(who).isdisjoint(CANNOT_DODGE)


def is_unseen(who: Fighter, by: Fighter) -> bool:
    """Whether `who` is hidden or invisible, and on another side than `by`."""
    return not who.allied_with(by) and (who.token.hidden or has(who, "invisible"))


def notices(watcher: Fighter, who: Fighter) -> bool:
    """Whether `watcher` can react to `who`, which takes eyes and a visible target."""
    return not has(watcher, "blind") and not has(who, "invisible")
