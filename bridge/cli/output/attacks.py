"""A card's attacks for the journal's exports: as one line of words, and as plain data."""

from typing import Any

from bridge.i18n.render import in_words
from bridge.protocol.cards import CardAttack, CardVersus, CardVictim
from rules.core.geometry.shapes import Shape
from rules.core.text import Text, text


def summary(attack: CardAttack) -> str:
    """Sums an attack up, as in "Ana, Pistol: Guard (3 vs 8, hit, 5 damage, down)"."""
    source = [in_words(part) for part in (attack.name, attack.weapon_label) if part]
    victims = [f"{in_words(one.name)} ({in_words(_fate(attack, one))})" for one in attack.victims]
    what = ", ".join(victims) or in_words(text(f"attacks.result.{attack.result}"))
    return f"{', '.join(source)}: {what}" if source else what


def _fate(attack: CardAttack, victim: CardVictim) -> Text:
    roll = victim.roll or (None if attack.area else attack.roll)
    parts = [_versus(roll)] if roll else []
    parts.append(text(f"attacks.result.{victim.result}"))
    if victim.damage:
        parts.append(text("attacks.damage", damage=victim.damage))
    if victim.healing:
        parts.append(text("attacks.healing", healing=victim.healing))
    if victim.dropped:
        parts.append(text("attacks.dropped"))
    return text("attacks.list", parts=parts)


def _versus(roll: CardVersus) -> Text:
    total = "?" if roll.total is None else roll.total
    if roll.against is None:
        return text("attacks.total", total=total)
    return text("attacks.versus", total=total, against=roll.against)


def as_data(value: object) -> Any:
    """Gives an attack, or a part of one, as the wire does, with every text put into words."""
    if isinstance(value, Text):
        return in_words(value)
    if isinstance(value, CardAttack | CardVictim | CardVersus):
        return {key: as_data(part) for key, part in value}
    if isinstance(value, tuple):
        return [as_data(part) for part in value]
    return value.model_dump() if isinstance(value, Shape) else value
