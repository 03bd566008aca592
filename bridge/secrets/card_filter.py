"""The part of the audience filter that makes a card: which lines, attacks and numbers it holds."""

from collections import defaultdict
from collections.abc import Sequence

from bridge.protocol.cards import Card, CardAttack, CardLine, CardRoll, CardVersus, CardVictim
from bridge.secrets.reader import Reader
from rules.core.attacks import Attack, Versus, Victim
from rules.core.model import Point, maker
from rules.core.outcome.trace import Line, Roll
from rules.core.text import Text

_line = maker(CardLine)


def filtered_card(
    reader: Reader, title: Text, trace: Sequence[Line], attacks: Sequence[Attack]
) -> Card:
    # First, so that a weapon that names its carrier is withheld from the lines too.
    heading = reader.text(title)
    for attack in attacks:
        if attack.weapon_label:
            reader.weapon(attack.weapon_label, attack.shooter)

    subjects = title.tokens()
    covert = bool(subjects) and all(map(reader.is_hidden, subjects))
    secrets = list(map(reader.is_private, trace))
    told = {line.attack for line, secret in zip(trace, secrets, strict=True) if not secret}
    public = {
        index
        for index, attack in enumerate(attacks)
        if _is_witnessed(reader, attack, told=index in told, covert=covert)
    }
    kept = range(len(attacks)) if reader.gm else sorted(public)
    places: dict[int | None, int] = {index: place for place, index in enumerate(kept)}
    unseen = {n: attack for n, attack in enumerate(attacks) if reader.is_hidden(attack.shooter)}
    in_rows = _said_by_rows(trace, attacks)

    lines = []
    for number, (line, private) in enumerate(zip(trace, secrets, strict=True)):
        index = line.attack
        if index is None or index >= len(attacks):
            # A line that names nobody is about whoever the title names.
            private = private or (covert and not line.about)
        elif index not in public:
            private = True
        elif index in unseen and unseen[index].shooter in line.about:
            private = _gives_away(reader, line, unseen[index])
        if reader.gm or not private:
            shown: dict[str, object] = {
                "kind": line.kind,
                "rule": line.rule,
                "text": reader.text(line.text),
                "value": line.value,
                "roll": line.roll and _roll(reader, line.roll, line.bonus_secret),
                "tone": line.tone,
                "private": private,
                "attack": places.get(index),
                "in_row": number in in_rows,
            }
            lines.append(_line(shown))
    return Card(
        title=heading,
        lines=tuple(lines),
        attacks=tuple([_attack(reader, attacks[index], index not in public) for index in kept]),
        ruled="ruling" in [line.kind for line in lines],
    )


def is_hit_points(resource: str) -> bool:
    """`hp`, or a pool that is lost in its place, such as `temp_hp`."""
    return resource == "hp" or resource.endswith("_hp")


def _is_blast(attack: Attack) -> bool:
    """Unlike a cone or a line, its area says nothing about where the shooter stands."""
    return attack.area is not None and attack.area.kind in ("circle", "square")


def _is_witnessed(reader: Reader, attack: Attack, *, told: bool, covert: bool) -> bool:
    """Whether players learn of the attack. `told` says that at least one of its lines is public."""
    visible = [victim for victim in attack.victims if not reader.is_hidden(victim.token)]
    if any(victim.damage or victim.lost or victim.statuses for victim in visible):
        return True
    if not reader.is_hidden(attack.shooter):
        return told or bool(visible)
    return told and (bool(visible) or _is_blast(attack) or not covert)


def _gives_away(reader: Reader, line: Line, attack: Attack) -> bool:
    """What a hidden shooter does to a visible victim is told, but not its range or cover."""
    others = [token for token in line.about if token != attack.shooter]
    victims = {victim.token for victim in attack.victims}
    if line.gm_only or reader.hides(others) or reader.is_secret(line.secret):
        return True
    if line.kind == "result":
        return victims.isdisjoint(others)
    if line.kind == "roll":
        return victims.isdisjoint(line.text.tokens())
    return not (line.kind == "note" and line.secret and victims.issuperset(line.secret))


def _said_by_rows(trace: Sequence[Line], attacks: Sequence[Attack]) -> set[int]:
    """The result lines that a victim's row repeats: its hit or miss, its damage and its state."""
    said: set[int] = set()
    states: defaultdict[tuple[int, str], int] = defaultdict(int)
    for number, line in reversed(list(enumerate(trace))):
        if line.kind != "result" or line.attack is None or line.attack >= len(attacks):
            continue
        attack = attacks[line.attack]
        victim = next((one for one in attack.victims if one.token in line.about), None)
        verdict = line.tone in ("hit", "miss")
        if not line.rule and not line.tone:
            repeated = False  # The heading of one shot among several.
        elif victim is None:
            repeated = verdict and attack.area is None and bool(attack.victims)
        elif line.tone == "alert":
            # Its last alerts announce its new statuses. Earlier ones, such as a dive, are news.
            states[line.attack, victim.token] += 1
            repeated = states[line.attack, victim.token] <= len(victim.statuses)
        else:
            repeated = verdict or bool(line.secret) or victim.token in line.text.tokens()
        if repeated:
            said.add(number)
    return said


def _roll(reader: Reader, roll: Roll, bonus_secret: Sequence[str]) -> CardRoll:
    shown = reader.gm or not reader.is_secret(bonus_secret)
    return CardRoll(
        sides=roll.sides,
        faces=roll.faces,
        counted=roll.counted,
        tally=roll.tally,
        bonus=roll.bonus if shown else None,
        total=roll.total if shown else None,
    )


def _versus(reader: Reader, roll: Versus | None) -> CardVersus | None:
    def known(number: int | None, whose: Sequence[str]) -> int | None:
        return number if reader.gm or not (reader.is_secret(whose) or reader.hides(whose)) else None

    if roll is None:
        return None
    total, against = known(roll.total, roll.total_secret), known(roll.against, roll.against_secret)
    if total is None and against is None:
        return None
    return CardVersus(label=roll.label and reader.text(roll.label), total=total, against=against)


def _victim(reader: Reader, victim: Victim, *, shooter_known: bool, private: bool) -> CardVictim:
    known, reason = reader.gm or not reader.is_secret([victim.token]), victim.reason
    if reason and not reader.gm and reader.hides(reason.tokens()):
        reason = None
    return CardVictim(
        token=victim.token,
        name=reader.name(victim.token),
        at=victim.at,
        result=victim.result,
        roll=_versus(reader, victim.roll),
        reason=reason and reader.text(reason),
        damage=victim.damage,
        lost=victim.lost if known else None,
        taken=sum(n for key, n in victim.lost.items() if is_hit_points(key)) if known else None,
        statuses=victim.statuses,
        dropped=victim.dropped,
        friendly=victim.friendly and shooter_known,
        party=reader.is_party(victim.token),
        private=private or reader.is_hidden(victim.token),
    )


def _attack(reader: Reader, attack: Attack, private: bool) -> CardAttack:
    shooter = attack.shooter
    known = reader.gm or not reader.is_hidden(shooter)
    victims = [one for one in attack.victims if reader.gm or not reader.is_hidden(one.token)]
    # A shot at a hidden token: its roll and its result are that token's.
    blind = attack.area is None and bool(attack.victims) and not victims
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
        rounds=attack.rounds if known else 0,
        result=None if blind and attack.result != "jam" else attack.result,
        roll=_versus(reader, attack.roll) if known and not blind else None,
        landed=attack.landed if reader.gm else _public_landing(reader, attack, victims),
        area=attack.area if known or _is_blast(attack) else None,
        smoke=attack.smoke,
        victims=tuple(
            _victim(reader, victim, shooter_known=known, private=private) for victim in victims
        ),
        private=private,
    )


def _public_landing(reader: Reader, attack: Attack, visible: list[Victim]) -> Point | None:
    landed = attack.landed
    if landed is None or _is_blast(attack):
        return landed
    if attack.area:
        return None  # The area gives its direction, whoever it was aimed at.
    if any(victim.at == landed for victim in visible):
        return landed
    return None if len(visible) < len(attack.victims) or reader.hides_point(landed) else landed
