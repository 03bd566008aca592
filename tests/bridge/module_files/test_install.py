import io
import json
import zipfile

import pytest

from bridge import __version__
from bridge.module_files import bundle
from bridge.module_files.install import find_modules, installed_version


def foundry_at(folder):
    (folder / "Data" / "worlds").mkdir(parents=True)
    return folder / "Data" / "modules"


@pytest.mark.parametrize(
    ("platform", "place"),
    [
        ("win32", "AppData/Local/FoundryVTT"),
        ("darwin", "Library/Application Support/FoundryVTT"),
        ("linux", ".local/share/FoundryVTT"),
        ("linux", "FoundryVTT"),
    ],
)
def test_finds_foundry_in_its_usual_place(home, platform, place):
    modules = foundry_at(home / place)
    assert find_modules(platform=platform) == modules


@pytest.mark.parametrize("options", ['{"dataPath": null}', "{", "[]", '{"dataPath": 3}'])
def test_options_that_name_no_path_are_passed_over(home, options):
    modules = foundry_at(home / "FoundryVTT")
    (home / "FoundryVTT/Config").mkdir()
    (home / "FoundryVTT/Config/options.json").write_text(options)
    assert find_modules(platform="linux") == modules


def test_follows_data_that_the_gm_moved(home):
    foundry_at(home / "FoundryVTT")
    modules = foundry_at(home / "games")
    (home / "FoundryVTT/Config").mkdir()
    (home / "FoundryVTT/Config/options.json").write_text(
        json.dumps({"dataPath": str(home / "games")})
    )
    assert find_modules(platform="linux") == modules


@pytest.mark.parametrize("inner", ["", "Data", "Data/modules"])
def test_takes_any_of_the_paths_that_a_gm_might_give(home, inner):
    modules = foundry_at(home / "games")
    modules.mkdir()
    assert find_modules(home / "games" / inner) == modules


def test_an_update_replaces_the_module_and_deletes_nothing(sidearm_process, home):
    modules = foundry_at(home / "games")
    folder = modules / "sidearm"
    folder.mkdir(parents=True)
    (folder / "module.json").write_text('{"version": "0.0.1"}')
    (folder / "notes.txt").write_text("mine")
    assert sidearm_process("module", "install", "games").returncode == 0
    assert installed_version(modules) == __version__
    found = {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*")}
    assert found == bundle.files() | {"notes.txt": b"mine"}


def test_a_folder_that_is_not_foundrys_is_left_alone(sidearm_process, home):
    done = sidearm_process("module", "install", home)
    assert done.returncode == 1
    assert "no Data folder" in done.stderr
    assert list(home.iterdir()) == []


def test_the_zip_for_a_host_has_every_file_and_no_local_address(sidearm_process, home):
    sidearm_process("module", "pack")
    with zipfile.ZipFile(home / "sidearm.zip") as zipped:
        manifest = json.loads(zipped.read("module.json"))
        assert {"sidearm.js", "sidearm.css", "lang/pt-BR.json"} < set(zipped.namelist())
    assert "manifest" not in manifest


def test_a_zip_from_the_bridge_updates_from_that_bridge():
    with zipfile.ZipFile(io.BytesIO(bundle.archive("https://example.org/guns/"))) as zipped:
        manifest = json.loads(zipped.read("module.json"))
    assert manifest["manifest"] == "https://example.org/guns/module.json"
    assert manifest["download"] == "https://example.org/guns/module.zip"
