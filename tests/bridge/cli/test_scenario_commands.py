"""`sidearm play`, `odds` and `demo`, as a user runs them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bridge.cli import build_app
from bridge.cli.output.odds import percent
from bridge.i18n.render import render

EXAMPLES = Path(__file__).parents[2] / "scenarios"
DOCK, FORD = EXAMPLES / "loading-dock.toml", EXAMPLES / "ford-ambush.toml"


@pytest.fixture
def sidearm(monkeypatch):
    def run(*arguments, language="en"):
        monkeypatch.setenv("SIDEARM_LANG", language)
        monkeypatch.setenv("COLUMNS", "80")
        return CliRunner().invoke(build_app(arguments), list(map(str, arguments)))

    return run


@pytest.fixture
def dock_with(tmp_path):
    def write(old, new):
        changed = DOCK.read_text(encoding="utf-8").replace(old, new)
        (file := tmp_path / "changed.toml").write_text(changed, encoding="utf-8")
        return file

    return write


def test_json_has_a_line_for_each_file_and_fails_at_the_end(sidearm, tmp_path):
    result = sidearm("play", "--json", DOCK, tmp_path / "absent.toml", tmp_path, FORD)
    dock, absent, folder, ford = map(json.loads, result.stdout.splitlines())
    assert (dock["tokens"]["guard"]["statuses"], dock["refused"]) == (["unconscious"], [4])
    assert list(absent) == list(folder) == ["error"]
    assert ford["tokens"]["iara"]["weapons"]["carbine"]["rounds"] == 15
    assert result.exit_code == 1


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("en", ["3d12 2 [7] 5", "C6  -1 Cover", "Guard takes 4 damage", "Refused (C17)"]),
        ("pl", ["4k6 [6] [6] 2 [4]", "z kością karną", "Ogień ciągły", "Zasięg: 24,3 m"]),
        ("pt-BR", ["Fogo contínuo", "Guard sofre 4 de dano"]),
    ],
)
def test_cards_show_the_dice_and_each_modifier(sidearm, language, phrases):
    result = sidearm("play", DOCK, language=language)
    assert [phrase for phrase in phrases if phrase not in result.stdout] == []
    assert result.exit_code == 0


def test_the_players_cards_hold_no_secret(sidearm, dock_with):
    file = dock_with('name = "Heavy"', 'name = "Heavy"\nconcealed_name = true')
    secrets = ["Heavy", "Armor class", "Hit points of", "Concentration 5"]
    assert all(secret in sidearm("play", file).stdout for secret in secrets)
    assert [s for s in secrets if s in sidearm("play", "--players", file).stdout] == []


@pytest.mark.parametrize("command", ["play", "odds"])
@pytest.mark.parametrize(
    "name", ["[/bold] :smile:", "[[/r 1d20]]", "<img src=x>", "Żółć 🎯", "{who}"]
)
def test_names_are_shown_as_typed(sidearm, dock_with, command, name):
    assert name in sidearm(command, dock_with('"Guard"', f'"{name}"')).stdout


def test_a_name_cannot_drive_the_terminal(sidearm, dock_with):
    printed = sidearm("play", dock_with('"Guard"', r'"\u001b[2JGuard"')).stdout
    assert ("[2JGuard" in printed, "\x1b" in printed) == (True, False)


def test_a_wrong_file_is_named_and_the_next_is_played(sidearm, dock_with):
    result = sidearm("play", dock_with("armor = 1", "armour = 1"), FORD)
    assert "changed.toml: Token “guard”: Unknown key “armour”" in result.stderr
    assert (result.exit_code, "Ogre" in result.stdout) == (1, True)


def row(printed, label):
    line = next(line for line in printed.splitlines() if line.strip().startswith(label))
    return re.findall(r"\d+%|✗", line)


def test_odds_put_the_modes_side_by_side(sidearm):
    printed = sidearm("odds", DOCK).stdout
    assert "Ana, SMG, against Guard" in printed
    # Firearms 8 with one penalty die for cover is (8/12)², and with two, (8/12)³.
    assert row(printed, "Hits")[:3] == ["44%", "30%", "30%"]
    assert row(printed, "Pistol") == ["89%", "67%", "30%", "✗", "✗"]


def test_odds_are_for_the_first_shot_not_yet_rolled_or_the_step_asked_for(sidearm):
    assert "Scout, Fragmentation grenade" in sidearm("odds", FORD).stdout
    assert "Short burst" in sidearm("odds", FORD, "--step", 1).stdout
    assert "Single shot: Guard is suppressed" in sidearm("odds", DOCK, "--step", 4).stdout
    assert "Step 3 is not a shoot step" in render(sidearm("odds", DOCK, "--step", 3).exception.text)


def test_with_no_shot_the_active_token_faces_its_nearest_foe(sidearm, tmp_path):
    (file := tmp_path / "calm.toml").write_text(DOCK.read_text().partition("[[steps]]")[0])
    assert "Ana, SMG, against Guard" in sidearm("odds", file).stdout


@pytest.mark.parametrize(
    ("ruleset", "weapon"), [("cyberdark", "Sniper"), ("faralchar", "Revolver")]
)
def test_odds_of_a_whole_armory(sidearm, ruleset, weapon):
    printed = sidearm("odds", "--ruleset", ruleset).stdout
    assert (len(row(printed, weapon)), "█" in printed) == (5, True)


def test_only_what_is_certain_reads_0_or_100():
    assert list(map(percent, [0, 0.001, 0.5, 0.999, 1])) == ["0%", "<1%", "50%", ">99%", "100%"]


def test_the_demo_shows_a_hit_a_jam_a_grenade_and_an_override(tmp_path):
    own_bridge = {"SIDEARM_PORT": "nonsense", "SIDEARM_DATA_DIR": str(tmp_path / "data")}
    finished = subprocess.run(
        [sys.executable, "-m", "bridge", "demo", "--lang", "en"],
        env=os.environ | own_bridge | {"TMPDIR": str(tmp_path), "COLUMNS": "80"},
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )
    assert (finished.returncode, finished.stderr) == (0, "")
    opening, hit, jam, grenade, override = re.split(r"(?m)^\d\. ", finished.stdout)
    proposed, ruled = override.split("The GM rules")
    assert "ws://127.0.0.1:" in opening
    assert "Kruk takes" in hit
    assert "Jammed: SMG" in jam
    assert "Kruk falls unconscious" in grenade
    assert ("Miss" in proposed, "Vex takes" in ruled, "The GM ruled" in ruled) == (True,) * 3
    assert list(tmp_path.iterdir()) == []
