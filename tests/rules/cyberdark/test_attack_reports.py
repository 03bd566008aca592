"""What happened, as data."""

from rules.cyberdark import RULESET
from tests.rules.cyberdark.cast import NIMBLE, game, shoot, spray, suppress, throw, wounds


def only(played):
    [attack] = played.last.attacks
    return attack


def test_a_hit_that_drops():
    attack = only(game(shoot(d12=[3], d6=[6, 6, 4, 1]), b={"hp": 3}))
    assert (attack.shooter, attack.weapon, attack.mode) == ("a", "pistol", "single")
    assert (attack.result, attack.origin, attack.landed) == ("hit", (0.5, 0.5), (8.5, 0.5))
    [row] = attack.victims
    assert (row.roll.total, row.roll.against, row.roll.against_secret) == (3, 7, ("a",))
    assert (row.result, row.damage, row.lost) == ("critical", 4, {"hp": 3})
    assert (row.statuses, row.dropped, row.friendly) == (("unconscious",), True, False)


def test_the_dice_are_not_blamed_for_damage_that_was_ruled_away():
    [row] = only(game(shoot(d12=[3], d6=[1, 2, 3, 1]))).victims
    assert (row.damage, row.reason.key) == (0, "cyberdark.reason.no_wounds")
    [row] = only(game(shoot(d12=[3], d6=wounds(4), calls={"victim/b/damage": 0}))).victims
    assert (row.damage, row.reason) == (0, None)


def test_a_miss_a_jam_and_a_dodge():
    assert only(game(shoot(d12=[9]))).victims[0].result == "miss"
    assert only(game(shoot(d12=[12]))).result == "jam"
    [row] = only(game(shoot(d12=[6, 2]), b=NIMBLE)).victims
    assert (row.result, row.roll.total, row.roll.against_secret) == ("dodged", 2, ("b",))


def test_a_blast_lists_friends_and_the_shielded():
    played = game(
        throw(d12=[3], d6=wounds(16)),
        c={"at": [8, 1], "side": "crew"},
        d={"at": [10, 0]},
        top={"walls": [[10, -9, 10, 9]]},
    )
    rows = [(row.token, row.result, row.friendly) for row in only(played).victims]
    assert rows == [("b", "hit", False), ("c", "hit", True), ("d", "shielded", False)]


def test_a_throw_that_goes_wide_says_where_it_landed():
    attack = only(game(throw(d12=[11], d8=[5])))
    assert (attack.result, attack.style, attack.landed) == ("miss", "throw", (11.5, 0.5))


def test_autofire_and_suppression():
    assert only(game(spray(d12=[7, 7], d6=wounds(2)))).area.kind == "line"
    assert only(game(suppress(d12=[6, 1]), b={"concentration": 5})).victims[0].result == "resisted"
    assert only(game(suppress(d12=[6, 9]))).victims[0].statuses == ("suppressed",)


def test_every_ready_foe_has_a_whole_sheet_and_can_fire():
    needed = {key for key, field in RULESET.fighter.sheet().items() if field.default is None}
    assert len(RULESET.foes) >= 5
    for foe in RULESET.foes.values():
        assert needed <= foe.sheet.keys()
        armed = {**foe.sheet, "weapons": list(foe.weapons)}
        assert foe.weapons or "shelter" in foe.sheet
        for weapon in foe.weapons[:1]:
            assert game(shoot(weapon, dice=None), a=armed, b={"at": [8, 0]}).refused == []
