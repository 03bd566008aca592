"""Hypothesis strategies for whole gunfights, as scenario files with seeded dice."""

from hypothesis import strategies as st

from rules.engine.registry import find_ruleset

NAMES = ("a", "b", "c", "d")
squares = st.tuples(st.integers(-4, 6), st.integers(-3, 3)).map(list)
skills = st.integers(4, 11)
rarely = st.sampled_from([False, False, False, True])

SHEETS = {
    "cyberdark": {
        "hp": st.integers(1, 9),
        **dict.fromkeys(("firearms", "dodge", "concentration"), skills),
        "armor": st.integers(0, 3),
        "can_dodge": st.booleans(),
        "heavy_armor": st.sampled_from(["none", "flak"]),
        "chances": st.integers(0, 2),
    },
    "faralchar": {
        "hp": st.integers(5, 70),
        "ac": st.integers(8, 16),
        **dict.fromkeys(("bab", "reflex", "concentration"), skills),
        "temp_hp": st.sampled_from([0, 4]),
        "dr": st.sampled_from([0, 5]),
        "evasion": rarely,
    },
}
SETTINGS = {
    "cyberdark": {"friendly_fire": st.booleans(), "chance_hp": st.integers(0, 1)},
    "faralchar": {"fuse": st.sampled_from(["same_turn", "next_turn"])},
}
#: A verb, how it is aimed, and its options.
MOVES = {
    "cyberdark": [
        ("shoot", "target", {"weapon": "pistol"}),
        ("shoot", "target", {"weapon": "shotgun", "aim": True}),
        ("shoot", "target", {"weapon": "smg", "mode": "autofire"}),
        ("shoot", "target", {"weapon": "smg", "mode": "suppress"}),
        ("shoot", "at", {"weapon": "grenade"}),
        ("shoot", "at", {"weapon": "rocket_launcher", "aim": True}),
        ("hack_jam", None, {"weapon": "smg"}),
        ("clear_jam", None, {"weapon": "smg"}),
        ("move", "to", {}),
    ],
    "faralchar": [
        ("shoot", "target", {"weapon": "pistol", "shots": 2}),
        ("shoot", "target", {"weapon": "assault_rifle", "mode": "burst"}),
        ("shoot", "at", {"weapon": "assault_rifle", "mode": "area", "rounds": 16}),
        ("shoot", "target", {"weapon": "double_barrel", "mode": "both_barrels"}),
        ("shoot", "at", {"weapon": "flamethrower"}),
        ("shoot", "at", {"weapon": "grenade"}),
        ("shoot", "target", {"weapon": "rocket_launcher"}),
        ("aim", "target", {"weapon": "pistol"}),
        ("reload", None, {"weapon": "double_barrel"}),
        ("reload", None, {"weapon": "assault_rifle"}),
        ("move", "to", {}),
    ],
}


@st.composite
def _step(draw, ruleset, by):
    do, aim, options = draw(st.sampled_from(MOVES[ruleset]))
    others = st.sampled_from([name for name in NAMES if name != by])
    aimed = {aim: draw(others if aim == "target" else squares)} if aim else {}
    answers = {
        f"{kind}:{name}": draw(squares) if kind == "throw_back" else True
        for kind in find_ruleset(ruleset).questions
        for name in draw(st.sampled_from([(), NAMES]))
    }
    return {"by": by, "do": do, **options, **aimed, "answers": answers}


@st.composite
def gunfights(draw, ruleset, spans=(1, 1, 1, 2)):
    weapons = sorted({options["weapon"] for *_, options in MOVES[ruleset] if options})
    places = draw(st.lists(squares, min_size=4, max_size=4, unique_by=tuple))
    tokens = {
        name: {
            "at": at,
            "span": draw(st.sampled_from(spans)),
            "side": "crew" if name in "ac" else "foes",
            "weapons": weapons,
            **draw(st.fixed_dictionaries(SHEETS[ruleset])),
        }
        for name, at in zip(NAMES, places, strict=True)
    }
    steps = []
    for by in draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=5)):
        steps += [
            {"by": by, "do": "turn"},
            *draw(st.lists(_step(ruleset, by), min_size=1, max_size=2)),
        ]
    kinds = st.sampled_from(["solid", "window", "curtain"])
    walls = draw(st.lists(st.tuples(squares, st.booleans(), kinds), max_size=2))
    return {
        "ruleset": ruleset,
        "seed": draw(st.integers(0, 10**6)),
        "settings": draw(st.fixed_dictionaries(SETTINGS[ruleset])),
        "walls": [[x, y, x + 2 * flat, y + 2 * (not flat), kind] for (x, y), flat, kind in walls],
        "tokens": tokens,
        "steps": steps,
    }
