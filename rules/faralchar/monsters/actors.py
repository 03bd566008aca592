"""Makes weapons of the attacks on a D35E or pf1 actor, as the maps in `hosts/` send them.

Neither system stores a bonus. So a weapon holds only what is its own, such as a feat's +1, and M1
adds the sheet's numbers as it does for any blade.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from rules.core import Pool, Scalar
from rules.core.errors import RulesError, validated
from rules.core.text import Text, text
from rules.faralchar.creature import SIZES
from rules.faralchar.gear import Weapon
from rules.faralchar.monsters.routines import OwnWeapons, arms
from rules.faralchar.srd.attack import NOT_PROFICIENT, SECONDARY

Item = Mapping[str, Scalar]

#: Each adds to a weapon's attack and damage, which it names in brackets.
_FEATS = {
    "Weapon Focus": (1, 0),
    "Greater Weapon Focus": (1, 0),
    "Epic Weapon Focus": (2, 0),
    "Weapon Specialization": (0, 2),
    "Greater Weapon Specialization": (0, 2),
    "Epic Weapon Specialization": (0, 4),
}
#: What each leaves of a secondary attack's penalty.
_MULTIATTACK = {"Multiattack": -2, "Improved Multiattack": 0}
#: Pathfinder's penalty on a broken weapon's attack and damage.
_BROKEN = -2
_FIRE = ("fire", "energy-fire")
_BY_HANDS = {"2h": 1.5, "oh": 0.5}
#: A weapon's dice at one size larger, and at one size smaller.
_LARGER = {
    "1d2": "1d3", "1d3": "1d4", "1d4": "1d6", "1d6": "1d8", "1d8": "2d6", "1d10": "2d8",
    "1d12": "3d6", "2d4": "2d6", "2d6": "3d6", "2d8": "3d8", "2d10": "4d8", "3d6": "4d6",
    "3d8": "4d8", "4d6": "6d6", "4d8": "6d8", "6d6": "8d6", "6d8": "8d8", "8d6": "12d6",
    "8d8": "12d8",
}  # fmt: skip
_SMALLER = {
    "1d3": "1d2", "1d4": "1d3", "1d6": "1d4", "1d8": "1d6", "1d10": "1d8", "1d12": "1d10",
    "2d4": "1d6", "2d6": "1d10", "2d8": "2d6", "2d10": "2d8",
}  # fmt: skip
_SIZE_ROLL = re.compile(r"sizeRoll\((\d+), *(\d+), *@size(?:, *@critMult)?\)")


@dataclass(frozen=True)
class SheetNumbers:
    """The sheet's numbers that go into a weapon."""

    size: str
    strength: int
    dex: int
    reach: float
    #: The penalty on damage that the system has counted, and that M6 will count again.
    counted: int


Frozen = tuple[tuple[str, tuple[tuple[tuple[str, Scalar], ...], ...]], ...]


def read(items: Mapping[str, tuple[Item, ...]], body: SheetNumbers) -> OwnWeapons:
    """Gives the actor's weapons. An attack that cannot be read becomes a note, never an error."""
    return _read(tuple((k, tuple(tuple(i.items()) for i in v)) for k, v in items.items()), body)


@lru_cache(maxsize=256)
def _read(items: Frozen, body: SheetNumbers) -> OwnWeapons:
    actor = _Actor({group: [dict(one) for one in listed] for group, listed in items}, body)
    return arms([list(actor.weapons(routine)) for routine in actor.routines()], actor.notes)


def _is_natural(attack: Item) -> bool:
    return attack.get("sort") == "natural"


class _Actor:
    def __init__(self, items: Mapping[str, list[Item]], body: SheetNumbers) -> None:
        self.items, self.body = items, body
        self.notes: list[Text] = []
        self.feats = {str(feat.get("name")).casefold() for feat in items.get("feats", ())}
        # pf1 keeps a weapon beside the attack that was made from it, and several actions on each.
        ready = [one for one in items.get("attacks", ()) if one.get("equipped") is not False]
        made = {one.get("name") for one in ready if one.get("type") == "attack"}
        self.attacks: dict[object, Item] = {}
        for one in ready:
            if one.get("type") == "attack" or one.get("name") not in made:
                self.attacks.setdefault(one.get("id"), one)

    def routines(self) -> list[list[Item]]:
        """Lists the actor's full attacks, each other held weapon, and the other natural ones."""
        listed: dict[object, list[Item]] = {}
        for slot in self.items.get("slots", ()):
            if attack := self.attacks.get(slot.get("attack")):
                # D35E often marks the wrong attack as primary, but the first slot is right.
                routine = listed.setdefault(slot.get("routine"), [])
                routine.append({**attack, "count": slot.get("count", 1), "primary": not routine})
        used = {attack.get("id") for routine in listed.values() for attack in routine}
        for key, attack in sorted(self.attacks.items(), key=lambda pair: _is_natural(pair[1])):
            if key not in used:
                listed.setdefault("natural" if _is_natural(attack) else key, []).append(attack)
        return list(listed.values())

    def weapons(self, routine: list[Item]) -> Iterator[Weapon]:
        for attack in routine:
            try:
                yield self._weapon(attack)
            except (RulesError, KeyError, ValueError, OverflowError):
                self.notes.append(text("faralchar.stat_line.unread", what=str(attack.get("name"))))

    def _weapon(self, attack: Item) -> Weapon:
        if attack.get("touch"):
            raise ValueError("The sheet has no touch AC.")
        natural, broken = _is_natural(attack), bool(attack.get("broken"))
        secondary = natural and attack.get("primary") is False
        strikes = int(attack.get("count", 1 + int(attack.get("further", 0)))) if natural else None
        share = self._share_of_strength(attack, secondary, strikes)
        own = [bonus for feat, bonus in _FEATS.items() if self._has(feat, attack)]
        shared = int(attack.get("enhancement", 0)) + _BROKEN * broken
        dice = self._dice(str(attack["damage"]))
        flat = (
            shared + sum(damage for _, damage in own) + self._other_damage(attack, share, secondary)
        )
        threats = 21 - int(attack.get("threat", 20))
        threats *= 2 if attack.get("keen") or self._has("Improved Critical", attack) else 1
        fire, fiery_extra = (attack.get(key) in _FIRE for key in ("damage_type", "extra_type"))
        figures = {
            "kind": "melee",
            "name": attack["name"],
            "damage": str(Pool(dice.count, dice.sides, dice.bonus + flat)),
            "fire": fire,
            "fire_dice" if fiery_extra and not fire else "extra_dice": attack.get("extra_dice"),
            "attack_bonus": shared
            + sum(hit for hit, _ in own)
            + self._other_bonus(attack, secondary),
            "threat": 20 if broken else 21 - threats,
            "crit": 2 if broken else int(attack.get("crit", 2)),
            "two_handed": share == 1.5,
            "natural": ("secondary" if secondary else "primary") if natural else None,
            "strikes": strikes,
            "reach": 2 * self.body.reach if self._is_long(attack) else None,
        }
        return validated(Weapon, figures)

    def _has(self, feat: str, attack: Item | None = None) -> bool:
        names = [attack.get("weapon"), attack.get("name")] if attack else []
        wanted = [f"{feat} ({name})" for name in names] or [feat]
        return any(one.casefold() in self.feats for one in wanted)

    def _dice(self, formula: str) -> Pool:
        """Reads dice. Those of `sizeRoll` are a Medium creature's, and are scaled to this one."""

        def scaled(found: re.Match[str]) -> str:
            dice, steps = (
                f"{found[1]}d{found[2]}",
                SIZES.index(self.body.size) - SIZES.index("medium"),
            )
            for _ in range(abs(steps)):
                dice = (_LARGER if steps > 0 else _SMALLER)[dice]
            return dice

        return Pool.parse(_SIZE_ROLL.sub(scaled, formula))

    def _share_of_strength(self, attack: Item, secondary: bool, strikes: int | None) -> float:
        """Gives the multiple of Strength in damage. D35E's -1 leaves it to the natural rule."""
        if not attack.get("damage_ability"):
            return 0
        share = float(attack.get("share", _BY_HANDS.get(str(attack.get("held")), 1)))
        is_sole = strikes == 1 and sum(map(_is_natural, self.attacks.values())) == 1
        return 0.5 if secondary else share if share >= 0 else 1.5 if is_sole else 1

    def _other_damage(self, attack: Item, share: float, secondary: bool) -> int:
        """Gives the actor's own bonuses, and what its ability adds beyond M1's Strength."""
        body = self.body
        ability = body.dex if attack.get("damage_ability") == "dex" else body.strength
        usual = 0.5 if secondary else 1.5 if share == 1.5 else 1
        wanted, added = (
            int(score * part) if score > 0 or not part else score
            for score, part in ((ability, share), (body.strength, usual))
        )
        buffs = sum(int(value) for one in self.items.get("damage", ()) for value in one.values())
        return wanted - added + buffs - body.counted

    def _other_bonus(self, attack: Item, secondary: bool) -> int:
        bonus = int(attack.get("bonus", 0))
        bonus += bool(attack.get("masterwork")) and not int(attack.get("enhancement", 0))
        bonus += NOT_PROFICIENT * (attack.get("proficient") is False)
        if secondary:
            feats = [left for feat, left in _MULTIATTACK.items() if self._has(feat)]
            bonus += max([int(attack.get("secondary_bonus", SECONDARY)), *feats]) - SECONDARY
        by_dex = self.body.dex - self.body.strength
        if attack.get("ability") == "dex":
            return bonus + by_dex
        finesse = self._has("Weapon Finesse") and (_is_natural(attack) or attack.get("finesse"))
        return bonus + (max(by_dex, 0) if finesse else 0)

    def _is_long(self, attack: Item) -> bool:
        """Whether it is a reach weapon, which D35E marks on the weapon and not on its attack."""
        names = [one.get("name") for one in self.items.get("reach_weapons", ())]
        return attack.get("range") == "reach" or attack["name"] in names
