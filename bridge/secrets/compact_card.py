"""Lays out the compact form of a card, from what its reader may know."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bridge.protocol.cards import Block, CardAttack, CardLine, CardVersus
from rules.core.attacks import Attack
from rules.core.outcome.trace import HOUSE_RULE, Line
from rules.core.text import Text

#: One shot at one target also shows its dice, unless it has more rolls than this.
FEW_ROLLS = 4
#: A card with no attack that would be longer than this drops its modifiers, and then its dice.
FEW_LINES = 14


def said_by_rows(trace: Sequence[Line], attacks: Sequence[Attack]) -> set[int]:
    """Finds the result lines that a victim's row repeats: its hit or miss, damage and state."""
    said: set[int] = set()
    states: Counter[tuple[int, str]] = Counter()
    for number, line in reversed(list(enumerate(trace))):
        if line.kind != "result" or line.attack is None or line.attack >= len(attacks):
            continue
        attack = attacks[line.attack]
        victim = next((one for one in attack.victims if one.token in line.about), None)
        verdict = line.tone in ("hit", "miss")
        if line.rule in ("", HOUSE_RULE) and not line.tone:
            repeated = False  # It is the heading of one shot among several, or a house rule.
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


def compact(
    title: Text, lines: Sequence[CardLine], attacks: Sequence[CardAttack]
) -> tuple[Block, ...]:
    """Gives each attack a block, with what else happened in between."""
    if not attacks:
        return (Block(lines=_summary(lines)),)
    blocks = list(_story(title, lines, attacks))
    if len(attacks) == 1 and len(attacks[0].victims) <= 1:
        blocks.append(Block(lines=_workings(lines, attacks[0])))
    return tuple(block for block in blocks if block.lines or block.attack is not None)


def _of_kinds(lines: Sequence[CardLine], *kinds: str) -> tuple[int, ...]:
    return tuple(number for number, line in enumerate(lines) if line.kind in kinds)


def _summary(lines: Sequence[CardLine]) -> tuple[int, ...]:
    for kinds in (("result", "roll", "modifier"), ("result", "roll"), ("result",)):
        if len(kept := _of_kinds(lines, *kinds)) <= FEW_LINES:
            break
    return kept or tuple(range(len(lines)))


def _story(
    title: Text, lines: Sequence[CardLine], attacks: Sequence[CardAttack]
) -> Iterator[Block]:
    """Puts each attack where its first line stands. One that has no line comes last."""
    notes: dict[int | None, list[int]] = {index: [] for index in (None, *range(len(attacks)))}
    starts: dict[int | None, int] = {}
    for number, line in enumerate(lines):
        starts.setdefault(line.attack, number)
        if line.kind == "result" and not line.in_row:
            notes[line.attack].append(number)
    outside, previous = notes[None], None
    for index in sorted(range(len(attacks)), key=lambda index: starts.get(index, len(lines))):
        before = [number for number in outside if number < starts.get(index, len(lines))]
        outside, source = outside[len(before) :], _source(attacks[index])
        above = [lines[number].text for number in (*before[-1:], *notes[index])]
        # After another's attack, such as a readied shot, the title no longer says whose this is.
        above += [title] if previous in (None, source) else []
        said = any(all(_mentions(words, part) for part in source) for words in above)
        yield Block(lines=tuple(before))
        yield _attack_block(index, attacks[index], notes[index], heading=bool(source) and not said)
        previous = source
    yield Block(lines=tuple(outside))


def _source(attack: CardAttack) -> list[Text]:
    """Lists who fired, and what."""
    return [part for part in (attack.name, attack.weapon_label) if part]


def _mentions(words: object, part: Text) -> bool:
    if isinstance(words, Text):
        return words == part or any(_mentions(value, part) for value in words.values.values())
    return isinstance(words, list) and any(_mentions(each, part) for each in words)


def _attack_block(index: int, attack: CardAttack, notes: list[int], heading: bool) -> Block:
    """Shows the attack's roll above the rows, or in the row of a shot's one target."""
    rolls: list[CardVersus | None] = [victim.roll for victim in attack.victims]
    roll = attack.roll
    if len(rolls) == 1 and not attack.area and not (rolls[0] and rolls[0].label):
        roll, rolls = None, [rolls[0] or roll]
    own = tuple(None if each == roll else each for each in rolls)
    return Block(lines=tuple(notes), attack=index, heading=heading, roll=roll, row_rolls=own)


def _workings(lines: Sequence[CardLine], attack: CardAttack) -> tuple[int, ...]:
    """Lists the modifiers of the attack roll, and the dice."""
    rolls = _of_kinds(lines, "roll")
    if not 0 < len(rolls) <= FEW_ROLLS:
        return ()
    end, own = rolls[0], attack.victims[0].roll if attack.victims else None
    # One roll may serve a whole area. What is then added for its victim, such as range, follows it.
    if attack.roll and own and not own.label and own.total != attack.roll.total:
        later = range(end + 1, len(lines))
        end = next((n for n in later if n in rolls or lines[n].in_row), len(lines))
    return tuple(sorted((*_of_kinds(lines[:end], "modifier"), *rolls)))
