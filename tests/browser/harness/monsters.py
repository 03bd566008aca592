"""SRD monsters, in the shape that D35E and pf1 give them and with those systems' mistakes."""


def _system(*, size, type, bab, strength, dex, ac, saves, speed=30, fly=0, **rest):
    normal, touch, flat, natural = ac
    throws = zip(("fort", "ref"), saves, strict=True)
    attributes = {
        "ac": {
            "normal": {"total": normal},
            "touch": {"total": touch},
            "flatFooted": {"total": flat},
        },
        "naturalACTotal": natural,
        "attack": {"general": 0, "melee": 0, "ranged": 0},
        "damage": {"general": 0, "weapon": 0},
        "bab": {"total": bab},
        "creatureType": type,
        "savingThrows": {key: {"total": total, "base": 0} for key, total in throws},
        "speed": {"land": {"total": speed}, "fly": {"total": fly}},
    }
    abilities = {"str": {"mod": strength}, "dex": {"mod": dex}, "con": {"isZero": type == "undead"}}
    abilities["int"] = {"total": 0 if type == "undead" else 6}
    numbers = {"attributes": attributes, "abilities": abilities, "skills": {"coc": {"mod": 0}}}
    return {**numbers, "traits": {"size": size}, **rest}


def _id(name):
    return f"{name:0<16}"


def attack(name, dice, *, share=-1, primary=True, threat=20, action="mwak"):
    """A D35E attack. It is natural unless it has its own share of Strength."""
    ability = {"attack": "str", "damage": "str", "damageMult": share, "vsTouchAc": False}
    system = {
        "actionType": action,
        "attackType": "natural" if share < 0 else "weapon",
        "baseWeaponType": name,
        "primaryAttack": primary,
        "attackBonus": "",
        "enh": None,
        "proficient": True,
        "ability": ability | {"critRange": threat, "critMult": "2"},
        "damage": {"parts": [[dice, None, ""]]},
    }
    return {"_id": _id(name), "type": "attack", "name": name, "system": system}


def _full_attack(**counts):
    slots = [{"id": _id(name), "count": count} for name, count in counts.items()]
    slots += [{"id": "", "count": 0}] * (5 - len(slots))
    attacks = {f"attack{number}": slot for number, slot in enumerate(slots, 1)}
    return {"type": "full-attack", "name": "Full Attack", "system": {"attacks": attacks}}


def _feat(name):
    return {"type": "feat", "name": name, "system": {"changeFlags": {"multiAttack": False}}}


def _hit_dice(name, **system):
    return {"type": "class", "name": name, "system": system}


def _medium(dice):
    return f"sizeRoll({dice}, @size, @critMult)"


def resisting(kind, value=0, immunity=False):
    return {"uid": f"energy-{kind}", "value": value, "immunity": immunity}


#: Each holds the keywords of `World.actor`.
D35E = {
    "Ogre": {
        "hp": 29,
        "system": _system(
            size="lg", type="giant", bab=3, strength=5, dex=-1, ac=(16, 8, 16, 5), saves=(6, 0)
        ),
        "items": [
            _feat("Weapon Focus (Greatclub)"),
            attack("Javelin", _medium("1, 6"), share=1, action="rwak"),
            attack("Greatclub", _medium("1, 10"), share=1.5, threat="20"),
            _full_attack(Greatclub=1),
            _full_attack(Javelin=1),
        ],
    },
    "Gargoyle": {
        "hp": 37,
        "system": _system(
            size="med",
            type="monstrousHumanoid",
            bab=4,
            strength=2,
            dex=2,
            ac=(16, 12, 14, 4),
            saves=(5, 6),
            speed=40,
            fly=60,
        ),
        "items": [
            _hit_dice("Monstrous Humanoid", damageReduction=[["10", "magic"]]),
            _feat("Multiattack"),
            attack("Bite", "1d6"),
            attack("Claw", "1d4", primary=False),
            attack("Gore", "1d6", primary=False),
            _full_attack(Claw=2, Bite=1, Gore=1),
        ],
    },
    "Eagle": {
        "hp": 26,
        "system": _system(
            size="lg",
            type="magicalBeast",
            bab=4,
            strength=4,
            dex=3,
            ac=(15, 12, 12, 3),
            saves=(5, 7),
            speed=10,
            fly=80,
        ),
        "items": [
            attack("Bite", "1d8"),
            attack("Claw", "1d6", primary=False),
            _full_attack(Claw=2, Bite=1),
        ],
    },
    "Skeleton": {
        "hp": 6,
        "system": _system(
            size="med",
            type="undead",
            bab=0,
            strength=1,
            dex=1,
            ac=(13, 11, 12, 2),
            saves=(-5, 1),
            combinedResistances=[resisting("cold", immunity=True)],
        ),
        "items": [
            _hit_dice("Undead", damageReduction=[["5", "bludgeoning"]]),
            attack("Claw", "1d4"),
            attack("Scimitar", _medium("1, 6"), share=1, threat="18"),
            _full_attack(Scimitar=1),
            _full_attack(Claw=2),
        ],
    },
}


def _action(dice, **rest):
    damage = {"parts": [{"formula": f"sizeRoll({dice}, @size)", "type": {"values": ["slashing"]}}]}
    return {
        "actionType": "mwak",
        "ability": {"attack": "str", "damage": "str"},
        "damage": damage,
        **rest,
    }


_SLASH = _action("1, 6", ability={"attack": "str", "damage": "str", "critRange": 18})
_CLAWS = [
    _action("1, 4", extraAttacks={"type": "custom", "formula": {"count": "1"}}),
    _action("1, 4", naturalAttack={"primary": False}),
]
#: Its scimitar is broken, and is both a weapon and an attack.
PF1_SKELETON = {
    "hp": 4,
    "system": {
        "abilities": {"str": {"mod": 2}, "dex": {"mod": 2}, "int": {"value": None}},
        "attributes": {"bab": {"total": 0}},
        "traits": {"size": "med", "di": {"value": ["cold"]}, "reach": {"total": {"melee": 5}}},
    },
    "items": [
        {
            "type": "weapon",
            "name": "Scimitar",
            "system": {"subType": "martial", "broken": True, "actions": [_SLASH]},
        },
        {"type": "attack", "name": "Claw", "system": {"subType": "natural", "actions": _CLAWS}},
        {
            "type": "attack",
            "name": "Scimitar",
            "system": {"subType": "weapon", "broken": True, "actions": [_SLASH]},
        },
    ],
}
