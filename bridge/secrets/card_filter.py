"""Makes an outcome's card for one reader: decides which lines, attacks and numbers it holds."""

from collections.abc import Sequence

from bridge.protocol.cards import Card, CardAttack, CardLine, CardRoll, CardVersus, CardVictim
from bridge.secrets.compact_card import compact, said_by_rows
from bridge.secrets.reader import Reader
from rules.core.attacks import Attack, Versus, Victim
from rules.core.outcome.trace import Line, Roll
from rules.core.text import Text

#: These attacks come down where anyone can see them, so the spot gives no hidden token away.
_LOBBED = ("throw", "rocket", "blast")
#: These are aimed at a token, unless they fill an area.
_POWERS = ("fireball", "spell", "heal")


def filtered_card(
    reader: Reader, title: Text, trace: Sequence[Line], attacks: Sequence[Attack]
) -> Card:
    """Makes the card. The GM's has everything, and marks as private what the players' lacks."""
    # These are worded first, so that a weapon that names its carrier is withheld from the lines.
    heading = reader.text(title)
    for attack in attacks:
        if attack.weapon_label:
            reader.weapon(attack.weapon_label, attack.shooter)

    named = title.tokens()
    covert = bool(named) and all(map(reader.is_hidden, named))
    told = {line.attack for line in trace if not reader.is_private(line)}
    public = {
        index: attack
        for index, attack in enumerate(attacks)
        if _is_witnessed(reader, attack, told=index in told, covert=covert)
    }
    kept = range(len(attacks)) if reader.gm else public
    places: dict[int | None, int] = {index: place for place, index in enumerate(kept)}

    def is_private(line: Line) -> bool:
        if line.attack is None or line.attack >= len(attacks):
            # A line that names nobody is about whoever the title names.
            return reader.is_private(line) or (covert and not line.about)
        return line.attack not in public or _gives_away(reader, line, public[line.attack])

    in_rows = said_by_rows(trace, attacks)
    lines = tuple(
        CardLine(
            kind=line.kind,
            rule=line.rule,
            text=reader.text(line.text),
            value=line.value,
            roll=line.roll and _roll(reader, line.roll, line.bonus_secret),
            tone=line.tone,
            private=private,
            attack=places.get(line.attack),
            in_row=number in in_rows,
        )
        for number, line in enumerate(trace)
        if not (private := is_private(line)) or reader.gm
    )
    shown = tuple(_attack(reader, attacks[index], index not in public) for index in kept)
    return Card(
        title=heading,
        lines=lines,
        attacks=shown,
        compact=compact(heading, lines, shown),
        ruled=any(line.kind == "ruling" for line in lines),
    )


def is_hit_points(resource: str) -> bool:
    """Whether a resource is `hp`, or a pool that is lost in its place, such as `temp_hp`."""
    return resource == "hp" or resource.endswith("_hp")


def _is_blast(attack: Attack) -> bool:
    """Whether its area is a blast's. Unlike a cone or a line, that points at no shooter."""
    return attack.area is not None and attack.area.kind in ("circle", "square")


def _visible(reader: Reader, attack: Attack) -> list[Victim]:
    return [victim for victim in attack.victims if not reader.is_hidden(victim.token)]


def _is_aimed_at_hidden(reader: Reader, attack: Attack) -> bool:
    """Whether it was aimed at a hidden token, and not at a square that happens to hold one."""
    there = [victim.token for victim in attack.victims if victim.at == attack.landed]
    at_a_square = attack.style in (*_LOBBED, "cone", "flame", *(_POWERS if attack.area else ()))
    return not at_a_square and bool(there) and all(map(reader.is_hidden, there))


def _is_witnessed(reader: Reader, attack: Attack, *, told: bool, covert: bool) -> bool:
    """Whether players learn of the attack. `told` means that one of its lines is public."""
    visible = _visible(reader, attack)
    if any(row.damage or row.lost or row.healing or row.statuses for row in visible):
        return True
    if reader.is_hidden(attack.shooter):
        return told and (bool(visible) or _is_blast(attack) or not covert)
    blind = _is_aimed_at_hidden(reader, attack) and attack.result != "jam"
    return bool(visible) or (told and not blind)


def _gives_away(reader: Reader, line: Line, attack: Attack) -> bool:
    """Whether a line of an attack that players know of is kept from them.

    They are told what a hidden shooter does to a visible victim. They are not told its range or
    cover, nor what its own blast does to it. The dice of a shot at a hidden token, and the
    notes on them, would tell how far off that token stands.
    """
    victims = {victim.token for victim in _visible(reader, attack)}
    of_dice = line.roll is not None or line.kind == "note"
    if of_dice and victims.isdisjoint(line.about) and _is_aimed_at_hidden(reader, attack):
        return True
    if not (reader.is_hidden(attack.shooter) and attack.shooter in line.about):
        return reader.is_private(line)
    others = [token for token in line.about if token != attack.shooter]
    if line.gm_only or reader.hides(others) or reader.is_secret(line.secret):
        return True
    if line.kind == "result":
        return victims.isdisjoint(others)
    if line.kind == "roll":
        return victims.isdisjoint(line.text.tokens())
    return not (line.kind == "note" and line.secret and victims.issuperset(line.secret))


def _roll(reader: Reader, roll: Roll, bonus_secret: Sequence[str]) -> CardRoll:
    known = reader.knows(bonus_secret)
    return CardRoll(
        sides=roll.sides,
        faces=roll.faces,
        counted=roll.counted,
        tally=roll.tally,
        bonus=roll.bonus if known else None,
        total=roll.total if known else None,
    )


def _versus(reader: Reader, roll: Versus | None) -> CardVersus | None:
    if roll is None:
        return None
    total = roll.total if reader.knows(roll.total_secret) else None
    against = roll.against if reader.knows(roll.against_secret) else None
    if total is None and against is None:
        return None
    return CardVersus(label=roll.label and reader.text(roll.label), total=total, against=against)


def _victim(reader: Reader, victim: Victim, shooter: str | None, private: bool) -> CardVictim:
    known, roll, reason = reader.knows([victim.token]), victim.roll, victim.reason
    if roll and not roll.label and not reader.sees(shooter):
        # It is the shooter's own roll. What it had to beat, or why it missed, tells of cover.
        roll, reason = None, None if victim.result == "miss" else reason
    if reason and not all(map(reader.sees, reason.tokens())):
        reason = None
    taken = sum(amount for resource, amount in victim.lost.items() if is_hit_points(resource))
    return CardVictim(
        token=victim.token,
        wall=victim.wall,
        name=reader.name(victim.token),
        at=victim.at,
        result=victim.result,
        roll=_versus(reader, roll),
        reason=reason and reader.text(reason),
        damage=victim.damage,
        lost=victim.lost if known else None,
        taken=taken if known else None,
        healing=victim.healing,
        restored=victim.restored if known else None,
        statuses=victim.statuses,
        destroyed="dead" in victim.statuses and reader.is_machine(victim.token),
        dropped=victim.dropped,
        friendly=victim.friendly and reader.sees(shooter),
        party=reader.is_party(victim.token),
        private=private or reader.is_hidden(victim.token),
    )


def _attack(reader: Reader, attack: Attack, private: bool) -> CardAttack:
    shooter, known = attack.shooter, reader.sees(attack.shooter)
    victims = (victim for victim in attack.victims if reader.sees(victim.token))
    blind = not reader.gm and _is_aimed_at_hidden(reader, attack)
    # A cone or a line shows its direction. Where it was aimed could be a hidden token's square.
    pointed = attack.area is not None and not _is_blast(attack)
    label = attack.weapon_label and reader.text(attack.weapon_label)
    nameless = label != attack.weapon_label or reader.gives_away_name(attack.weapon or "", shooter)
    return CardAttack(
        shooter=shooter if known else None,
        name=reader.name(shooter) if shooter else None,
        origin=attack.origin if known else None,
        weapon=attack.weapon if known and not nameless else None,
        weapon_label=label,
        mode=attack.mode,
        style=attack.style,
        follow_up=attack.follow_up or attack.style in ("blast", "harm") or not shooter,
        rounds=attack.rounds if known else 0,
        result=attack.result,
        roll=_versus(reader, attack.roll) if known and not blind else None,
        landed=None if blind or (pointed and not reader.gm) else attack.landed,
        area=None if pointed and (blind or not known) else attack.area,
        smoke=attack.smoke,
        victims=tuple(_victim(reader, victim, shooter, private) for victim in victims),
        private=private,
    )
