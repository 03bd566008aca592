import json
import shutil
import socket
import sys
from types import SimpleNamespace

import pytest

from bridge.config import Config
from bridge.i18n.render import render
from bridge.journal import database
from bridge.module_files import install
from bridge.tools import doctor
from tests.packaging.processes import serving


def told(finding):
    return f"{finding.state}: {render(finding.text)}"


@pytest.fixture
def module(home):
    (home / "foundry/Data").mkdir(parents=True)
    return install.install(home / "foundry/Data/modules")


def test_a_new_computer_is_well_and_is_left_as_it_was(sidearm_process, home):
    done = sidearm_process("doctor", "--port", 0)
    assert done.returncode == 0
    assert [line.split()[0] for line in done.stdout.splitlines()[1:]] == [
        "OK",
        "OK",
        "Note",
        "Note",
    ]
    assert list(home.iterdir()) == []


def test_a_running_bridge_and_its_module_are_well(sidearm_process, home, module):
    with serving([sys.executable, "-m", "bridge"], home) as bridge:
        done = sidearm_process(
            "doctor", "--port", bridge.port, "--data-dir", "data", "--foundry", "foundry"
        )
    assert [line.split()[0] for line in done.stdout.splitlines()[1:]] == ["OK"] * 4
    assert f"The bridge is running on port {bridge.port}." in done.stdout


def test_a_port_held_by_a_program_that_never_answers_is_a_problem(sidearm_process):
    with socket.create_server(("127.0.0.1", 0)) as other:
        done = sidearm_process("doctor", "--port", other.getsockname()[1])
    assert done.returncode == 1
    assert "Another program is using port" in done.stdout


def test_a_bridge_left_running_through_an_update_is_a_problem(home, monkeypatch):
    monkeypatch.setattr(doctor, "__version__", "99.0.0")
    with serving([sys.executable, "-m", "bridge"], home) as bridge:
        assert "but 99.0.0 is installed" in told(doctor.check_port(Config(port=bridge.port)))


def test_a_data_folder_that_cannot_be_made_is_a_problem(home):
    (home / "file").touch()
    assert told(doctor.check_folder(home / "file/data")).startswith("fault: Cannot write")


def test_a_nearly_full_disk_is_a_problem(home, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
    assert "only 5 MB free" in told(doctor.check_folder(home))


@pytest.mark.parametrize(
    ("contents", "word"), [(b"junk" * 999, "damaged"), (b"", "missing")], ids=["junk", "empty"]
)
def test_a_bad_journal_is_reported_and_not_touched(home, contents, word):
    database.prepare(home)
    (home / database.FILE).write_bytes(contents)
    finding = doctor.check_journal(home)
    assert (finding.state, word in told(finding)) == ("fault", True)
    assert (home / database.FILE).read_bytes() == contents


@pytest.mark.parametrize(
    ("version", "advice"), [("0.0.1", "module install"), ("99.0.0", "Update Sidearm")]
)
def test_says_which_side_to_update(home, module, version, advice):
    (module / "module.json").write_text(json.dumps({"version": version}))
    assert advice in told(doctor.check_module(home / "foundry"))


@pytest.mark.parametrize(
    ("lost", "said"), [("module.json", "is not in"), ("lang/pl.json", "missing or changed")]
)
def test_a_module_with_a_file_lost_is_to_be_installed_again(home, module, lost, said):
    (module / lost).unlink()
    assert said in told(doctor.check_module(home / "foundry"))
