"""Four characters against ten foes in a yard with walls: the fight that is timed."""

_CREW = {
    "cyberdark": {"hp": 10, "firearms": 8, "armor": 2, "chances": 1, "concentration": 6},
    "faralchar": {"hp": 45, "ac": 17, "bab": 6, "dex": 3, "reflex": 5, "fortitude": 5},
}
_FOES = {
    "cyberdark": {"hp": 4, "firearms": 5, "armor": 0},
    "faralchar": {"hp": 11, "ac": 13, "bab": 1, "dex": 1, "reflex": 1, "fortitude": 2},
}
_CREWS_GUNS = {
    "cyberdark": ["assault_rifle", "smg", "shotgun", "pistol"],
    "faralchar": ["assault_rifle", "pistol", "pistol", "assault_rifle"],
}
_WALLS = [
    [5, -2, 5, 2],
    [5, 4, 5, 9],
    [9, 1, 9, 4.5],
    [9, 7, 13, 7.5],
    [2, 3, 3.5, 3],
    [11, -1, 14, 0],
]


def skirmish(ruleset):
    """The contents of a scenario file."""
    crew = {
        f"crew{n}": {"at": [0, 2 * n], "side": "crew", "player": True, "weapons": [gun]}
        | _CREW[ruleset]
        for n, gun in enumerate(_CREWS_GUNS[ruleset])
    }
    foes = {
        f"foe{n}": {"at": [11 + n % 2 * 2, n], "weapons": ["pistol"]} | _FOES[ruleset]
        for n in range(10)
    }
    return {"ruleset": ruleset, "walls": _WALLS, "tokens": crew | foes}
