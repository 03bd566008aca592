"""What a preview tells of the map."""

from tests.rules.cyberdark.cast import game

THROWER = {"at": [0, 0], "weapons": ["grenade", "pistol"]}


def prospect(played, **options):
    return played.preview(**options).modes[0].prospect


def test_the_lines_are_those_that_cover_is_counted_from_also_when_the_shot_is_refused():
    def obstacles(*walls):
        played = game(top={"walls": list(walls)}, a=THROWER, b={"at": [5, 0]})
        return [line.obstacle for line in prospect(played, weapon="pistol", target="b").lines]

    assert obstacles([9, -9, 9, 9]) == []
    assert obstacles([4.9, 0.5, 4.9, 3]) == ["none", "none", "wall", "wall"]
    assert obstacles([3, -9, 3, 9]) == ["wall"] * 4
    assert obstacles([3, -9, 3, 9, "window"]) == ["cover"] * 4
    assert obstacles([3, -9, 3, 9, "curtain"]) == ["concealment"] * 4


def test_the_height_of_a_throw_is_told_where_heights_differ_and_can_be_changed():
    aim = {"weapon": "grenade", "at": (5.5, 0.5)}
    assert prospect(game(a=THROWER, b={"at": [5, 0]}), **aim).height is None

    roof = game(a=THROWER | {"elevation": 12}, b={"at": [5, 0]})
    found = prospect(roof, **aim)
    assert (found.height.value, found.height.own, found.targets) == (0, 12, ("b",))
    changed = prospect(roof, **aim, height=12)
    assert (changed.options["height"], changed.height.value, changed.targets) == (12, 12, ())
