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
