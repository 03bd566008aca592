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
from rules.faralchar.monsters.routines import OwnWeapons, own_weapons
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


#: An actor's items as a cache's key.
Frozen = tuple[tuple[str, tuple[tuple[tuple[str, Scalar], ...], ...]], ...]


def read(items: Mapping[str, tuple[Item, ...]], sheet: SheetNumbers) -> OwnWeapons:
    """Gives the actor's weapons. An attack that cannot be read becomes a note, never an error."""
    return _read(tuple((k, tuple(tuple(i.items()) for i in v)) for k, v in items.items()), sheet)


@lru_cache(maxsize=256)
def _read(items: Frozen, sheet: SheetNumbers) -> OwnWeapons:
    actor = _Actor({group: [dict(one) for one in listed] for group, listed in items}, sheet)
    return own_weapons([list(actor.weapons(routine)) for routine in actor.routines()], actor.notes)


def _is_natural(attack: Item) -> bool:
    return attack.get("sort") == "natural"


class _Actor:
    def __init__(self, items: Mapping[str, list[Item]], sheet: SheetNumbers) -> None:
        self.items, self.sheet = items, sheet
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
        natural = _is_natural(attack)
        secondary = natural and attack.get("primary") is False
        strikes = int(attack.get("count", 1 + int(attack.get("further", 0)))) if natural else None
        share = self._share_of_strength(attack, secondary, strikes)
        to_attack, to_damage = self._own_bonuses(attack)
        to_damage += self._other_damage(attack, share, secondary)
        dice, (threat, crit) = self._dice(str(attack["damage"])), self._critical(attack)
        fire, fiery_extra = (attack.get(key) in _FIRE for key in ("damage_type", "extra_type"))
        figures = {
            "kind": "melee",
            "name": attack["name"],
            "damage": str(Pool(dice.count, dice.sides, dice.bonus + to_damage)),
            "fire": fire,
            "fire_dice" if fiery_extra and not fire else "extra_dice": attack.get("extra_dice"),
            "attack_bonus": to_attack + self._other_bonus(attack, secondary),
            "threat": threat,
            "crit": crit,
            "two_handed": share == 1.5,
            "natural": ("secondary" if secondary else "primary") if natural else None,
            "strikes": strikes,
            "reach": 2 * self.sheet.reach if self._is_long(attack) else None,
        }
        return validated(Weapon, figures)

    def _own_bonuses(self, attack: Item) -> tuple[int, int]:
        """Adds up what magic, being broken and feats for this weapon do to attack and damage."""
        both = int(attack.get("enhancement", 0)) + (_BROKEN if attack.get("broken") else 0)
        feats = [bonuses for feat, bonuses in _FEATS.items() if self._has(feat, attack)]
        return both + sum(hit for hit, _ in feats), both + sum(damage for _, damage in feats)

    def _critical(self, attack: Item) -> tuple[int, int]:
        """Gives the lowest roll that threatens, and the multiplier. A keen edge doubles a range."""
        if attack.get("broken"):
            return 20, 2
        threats = 21 - int(attack.get("threat", 20))
        keen = attack.get("keen") or self._has("Improved Critical", attack)
        return 21 - threats * (2 if keen else 1), int(attack.get("crit", 2))

    def _has(self, feat: str, attack: Item | None = None) -> bool:
        names = [attack.get("weapon"), attack.get("name")] if attack else []
        wanted = [f"{feat} ({name})" for name in names] or [feat]
        return any(one.casefold() in self.feats for one in wanted)

    def _dice(self, formula: str) -> Pool:
        """Reads dice. Those of `sizeRoll` are a Medium creature's, and are scaled to this one."""
        steps = SIZES.index(self.sheet.size) - SIZES.index("medium")

        def scaled(found: re.Match[str]) -> str:
            dice = f"{found[1]}d{found[2]}"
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
        sheet = self.sheet
        ability = sheet.dex if attack.get("damage_ability") == "dex" else sheet.strength
        usual = 0.5 if secondary else 1.5 if share == 1.5 else 1
        wanted, added = (
            int(score * part) if score > 0 or not part else score
            for score, part in ((ability, share), (sheet.strength, usual))
        )
        buffs = sum(int(value) for one in self.items.get("damage", ()) for value in one.values())
        return wanted - added + buffs - sheet.counted

    def _other_bonus(self, attack: Item, secondary: bool) -> int:
        """Gives what else adds to the attack, and what Dex adds beyond M1's Strength."""
        bonus = int(attack.get("bonus", 0))
        if attack.get("masterwork") and not int(attack.get("enhancement", 0)):
            bonus += 1
        if attack.get("proficient") is False:
            bonus += NOT_PROFICIENT
        if secondary:
            feats = [left for feat, left in _MULTIATTACK.items() if self._has(feat)]
            bonus += max([int(attack.get("secondary_bonus", SECONDARY)), *feats]) - SECONDARY
        by_dex = self.sheet.dex - self.sheet.strength
        if attack.get("ability") == "dex":
            return bonus + by_dex
        finesse = self._has("Weapon Finesse") and (_is_natural(attack) or attack.get("finesse"))
        return bonus + (max(by_dex, 0) if finesse else 0)

    def _is_long(self, attack: Item) -> bool:
        """Whether it is a reach weapon, which D35E marks on the weapon and not on its attack."""
        names = [one.get("name") for one in self.items.get("reach_weapons", ())]
        return attack.get("range") == "reach" or attack["name"] in names
