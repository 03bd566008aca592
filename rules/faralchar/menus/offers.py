"""Lists the buttons for a creature's other actions, and for the GM's corrections."""

from collections.abc import Iterator
from typing import get_args

from rules.core import Offer, Scalar, fields_of
from rules.core.common import overwatch
from rules.core.common.jams import is_jammed
from rules.core.resolution import stock
from rules.core.text import text
from rules.faralchar.firearms import magazine
from rules.faralchar.firearms.reload import UNLIMITED, Correct
from rules.faralchar.settings import Creature, Fight, Weapon
from rules.faralchar.srd import spend
from rules.faralchar.srd.harm import Harm

_ROUNDS, _SPARE = fields_of(Correct, "faralchar.correct", "rounds", "spare")
_AMOUNT, *_HARM = fields_of(Harm, "faralchar.harm", "amount", "save_dc", "fire", "spell", "heal")
#: What the form starts with.
_SOME_HARM = 5


def offers(fight: Fight, who: Creature) -> Iterator[Offer]:
    for weapon in fight.carried(who):
        if weapon.ranged:
            yield from _weapon_offers(fight, who, weapon)
            yield _correct_counts(fight, who, weapon)
        elif weapon.capacity:
            left, label = magazine.loaded(fight, who, weapon), text("faralchar.correct.uses")
            uses = _ROUNDS.but(label=label, default=left, maximum=weapon.capacity)
            yield _offer("correct_uses", "correct", weapon=weapon.id).but(fields=(uses,))
    for what in get_args(spend.What) if fight.in_combat(who) else ():
        yield _offer(what, "spend", what=what)
    fields = (_AMOUNT.but(kind="text", default=str(_SOME_HARM)), *_HARM)
    yield _offer("harm", "harm", amount=_SOME_HARM).but(fields=fields)
    yield _offer("harm_target", "harm", amount=_SOME_HARM).but(fields=fields, aims="tokens")


def _offer(name: str, do: str, **options: Scalar) -> Offer:
    label = text(f"faralchar.offer.{name}")
    return Offer(label=label, do=do, options=options, gm_only=do in ("correct", "harm"))


def _weapon_offers(fight: Fight, who: Creature, weapon: Weapon) -> Iterator[Offer]:
    if jammed := is_jammed(fight, who, weapon.id):
        yield _offer("clear_jam", "clear_jam", weapon=weapon.id).but(quick=True)
        yield _offer("unjam", "correct", weapon=weapon.id, jammed=False)
    if not weapon.thrown and magazine.loaded(fight, who, weapon) != weapon.capacity:
        yield _offer("reload", "reload", weapon=weapon.id).but(quick=not jammed)
        yield _offer("one_handed", "reload", weapon=weapon.id, one_handed=True)
    if weapon.gun or weapon.kind in ("rocket", "flamethrower"):
        yield _offer("aim", "aim", weapon=weapon.id).but(aims="token")
    if weapon.gun:
        yield from overwatch.offers(weapon)


def _correct_counts(fight: Fight, who: Creature, weapon: Weapon) -> Offer:
    left = magazine.spare(fight, who, weapon)
    spare = _SPARE.but(default=UNLIMITED if left is None else left)
    if stock.stock_of(who, weapon.id) is not None:
        spare = spare.but(minimum=0, label=text("faralchar.correct.stock"))
    rounds = _ROUNDS.but(default=magazine.loaded(fight, who, weapon), maximum=weapon.capacity)
    fields = (spare,) if weapon.thrown else (rounds, spare)
    return _offer("correct", "correct", weapon=weapon.id).but(fields=fields)
