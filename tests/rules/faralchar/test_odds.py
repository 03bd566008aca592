"""The odds of every mode, against plain arithmetic and against many seeded resolutions."""

import math
from statistics import fmean

import pytest

from rules import Action, Questions, Rulings, SeededDice, preview, resolve
from rules.core.scene.effects import ChangeResource, SetStatus
from tests.rules.faralchar.table import LOW_WALL, game, homebrew, settings, walls
from tests.rules.playing import step, turn

RUNS = 500


def prospect(played, weapon, mode="single", **options):
    modes = played.preview(weapon=weapon, **{"target": "b", **options}).modes
    return next(entry.prospect for entry in modes if entry.mode.id == mode)


def test_a_plain_shot_exactly():
    odds = prospect(game(b={"crit_immune": True, "hp": 10}), "gun").odds
    assert odds.hit == 13 / 20
    assert odds.mean == pytest.approx(13 / 20 * 7)
    assert odds.drop == pytest.approx(13 / 20 * 3 / 36)
    assert dict(odds.damage)[0] == 7 / 20
    assert (odds.rounds, odds.jam) == (1, 0)


def test_rounds_spent_by_mode():
    modes = game().preview(weapon="auto", target="b", rounds=12).modes
    assert {m.mode.id: m.prospect.odds.rounds for m in modes} == {
        "single": 1,
        "burst": 3,
        "area": 12,
    }


def test_a_throw_at_an_empty_square_has_only_its_own_chance():
    odds = prospect(game(), "egg", at=(0.5, 4.5)).odds
    assert (odds.check, odds.hit, odds.damage) == (16 / 20, None, None)


def test_an_absurd_weapon_has_no_odds_but_still_fires():
    found = prospect(game(top=homebrew("gun", damage="200d100")), "gun")
    assert (found.odds, found.refusal) == (None, None)


AIMED = (step("aim", weapon="gun", target="b"), turn("b"), turn("a", d20=[19]))
CHARM = {"modifiers": [{"label": "Charm", "value": -3, "applies": "damage"}]}
SITUATIONS = {
    "single": ("gun", "single", {"b": {"hp": 9, "temp_hp": 3, "dr": 5}}, {}),
    "keen": ("gun", "single", {"top": homebrew("gun", threat=12, crit=3), "b": {"hp": 20}}, CHARM),
    "aimed": ("gun", "single", {"b": {"hp": 12}}, {"cover": "cover", "concealment": "partial"}),
    "burst": ("auto", "burst", {"a": {"dex": 14}, "b": {"dr": 2}}, {}),
    "area": ("auto", "area", {"b": {"hp": 5, "reflex": 4, "evasion": True}}, {}),
    "strict area": ("auto", "area", {"top": settings(area_must_exceed=True) | walls(LOW_WALL)}, {}),
    "slug": ("twin", "single", {"b": {"at": [6, 0], "hp": 12}}, {"ammo": "slug"}),
    "both barrels": ("twin", "both_barrels", {"b": {"dr": 9}}, {}),
    "flame": ("flamer", "single", {"b": {"hp": 10, "dr": 5}}, {"concealment": "total"}),
    "grenade": ("egg", "single", {"b": {"hp": 8, "dr": 2}}, {"opening": "visor"}),
    "launcher": ("thumper", "single", {"b": {"hp": 6, "improved_evasion": True}}, {}),
    "rocket": ("rocket", "single", {"b": {"hp": 20, "dr": 6}}, {"concealment": "partial"}),
    "rocket at a square": ("rocket", "square", {"b": {"hp": 9, "destroyed_at_zero": True}}, {}),
}


def resolved(played, options, seed):
    action, answers = Action(id="1", do="shoot", by="a", options=options), {}
    while True:
        dice, rulings = SeededDice(str(seed).encode()), Rulings(answers=answers)
        result = resolve(played.snapshot, action, played.settings, dice, rulings)
        if not isinstance(result, Questions):
            return result
        answers |= dict.fromkeys((question.key for question in result.questions), False)


def seen(outcome):
    """Whether `b` was hit, what it lost, and whether it dropped."""
    levers = {lever.key: lever.value for lever in outcome.levers}
    hit = levers.get("target/b/hit", levers.get("victim/b/hit", "b" in levers.get("victims", ())))
    own = [effect for effect in outcome.effects if getattr(effect, "token", None) == "b"]
    lost = -sum(effect.delta for effect in own if isinstance(effect, ChangeResource))
    drop = any(isinstance(e, SetStatus) and e.status in ("dying", "dead") for e in own)
    return hit, lost, drop


@pytest.mark.parametrize("name", SITUATIONS)
def test_odds_match_seeded_resolutions(name):
    weapon, mode, table, options = SITUATIONS[name]
    played = game(*(AIMED if name == "aimed" else ()), **table)
    planned = prospect(played, weapon, mode, **options)
    odds = planned.odds
    hits, losses, drops = zip(
        *(seen(resolved(played, planned.options, seed)) for seed in range(RUNS)), strict=True
    )

    def close(samples, mean, variance):
        return abs(fmean(samples) - mean) <= 3.5 * math.sqrt(variance / RUNS) + 1e-9

    assert sum(chance for _, chance in odds.damage) == pytest.approx(1)
    assert set(losses) <= {amount for amount, _ in odds.damage}
    assert close(hits, odds.hit, odds.hit * (1 - odds.hit))
    assert close(drops, odds.drop, odds.drop * (1 - odds.drop))
    assert close(losses, odds.mean, sum(p * (n - odds.mean) ** 2 for n, p in odds.damage))


def test_a_preview_lists_the_modifiers_of_the_real_roll():
    played = game(a={"proficient": False}, b={"at": [7, 0]}, c={"at": [8, 0], "side": "crew"})
    action = Action(id="1", do="shoot", by="a", options={"weapon": "gun", "target": "b"})
    planned = preview(played.snapshot, action, played.settings).modes[0].prospect
    trace = resolved(played, planned.options, 0).trace
    assert trace[: len(planned.trace)] == planned.trace
    attack = next(line.roll for line in trace if line.roll)
    assert attack.bonus == sum(line.value or 0 for line in planned.trace) == -5
