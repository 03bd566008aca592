from dataclasses import replace

from bridge.scenarios import to_toml
from rules.cyberdark import ruleset

TOKENS = {
    "ana": {
        "side": "crew",
        "firearms": 8,
        "weapons": [{"id": "left", "type": "pistol", "name": "Lefty"}],
    },
    "guard": {"at": [4, 0], "hp": 6},
}


def odds(tmp_path, sidearm):
    (file := tmp_path / "twins.toml").write_text(
        to_toml({"ruleset": "cyberdark", "tokens": TOKENS})
    )
    status, printed = sidearm("odds", file)
    assert status == 0
    return next(line for line in printed.splitlines() if line.strip().startswith("Lefty"))


def test_a_gun_with_its_own_id_and_name_has_odds_until_it_is_out_of_range(tmp_path, sidearm):
    row = odds(tmp_path, sidearm)
    assert (row.count("%"), row.count("✗")) == (3, 2)


def test_a_shot_with_no_odds_is_not_shown_as_out_of_range(tmp_path, sidearm, monkeypatch):
    plan = ruleset.plan_shot
    monkeypatch.setattr(ruleset, "plan_shot", lambda attack: replace(plan(attack), odds=None))
    row = odds(tmp_path, sidearm)
    assert (row.count("–"), row.count("✗")) == (3, 2)


def test_a_blade_gets_no_row_of_crosses_among_the_guns(sidearm):
    _, printed = sidearm("odds", "--ruleset", "cyberdark")
    assert ("Pistol" in printed, "Katana" in printed) == (True, False)


def odds_of(tmp_path, sidearm, **scenario):
    (file := tmp_path / "fight.toml").write_text(to_toml(scenario))
    return sidearm("odds", file)


def test_the_scene_of_the_shots_own_step_counts(tmp_path, sidearm):
    late = {"side": "crew", "firearms": 6, "weapons": ["smg"]}
    shot = {"do": "shoot", "by": "late", "weapon": "smg", "target": "guard"}
    steps = [shot | {"scene": {"tokens": {"late": late}}}]
    file = {"ruleset": "cyberdark", "clock": False, "tokens": TOKENS, "steps": steps}
    status, printed = odds_of(tmp_path, sidearm, **file)
    assert (status, "late" in printed, "Autofire" in printed) == (0, True, True)


def test_a_monster_with_only_a_stat_line_has_odds(tmp_path, sidearm):
    wolf = {"stat_line": "Bite +3 melee (1d6+1)"}
    tokens = {"wolf": wolf, "ana": {"side": "crew", "at": [1, 0], "hp": 9, "ac": 14}}
    status, printed = odds_of(tmp_path, sidearm, ruleset="faralchar", tokens=tokens)
    assert (status, "Bite" in printed, "50%" in printed) == (0, True, True)
