"""The launcher for macOS and Linux and the Python behind it. Scripts play `uv` and `curl`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
UV = f"""#!/bin/sh
case "$1" in
run) until [ "$1" = python ]; do shift; done; shift; exec "{sys.executable}" -S "$@" ;;
venv) for last; do :; done; mkdir -p "$last/bin"
  printf '#!/bin/sh\\necho "started %s: $*"\\n' "$(cat rules/edition)" > "$last/bin/python"
  chmod +x "$last/bin/python" ;;
pip) echo "uv installs"; [ -z "$OFFLINE" ] ;;
esac
"""
CURL = """#!/bin/sh
echo "curl was run" >&2
[ -z "$OFFLINE" ] || exit 6
echo 'mkdir -p "$UV_UNMANAGED_INSTALL" && cp "$HOME/uv.download" "$UV_UNMANAGED_INSTALL/uv"'
"""


@pytest.fixture
def download(home):
    folder = home / "Downloads" / "sidearm (1)"
    ignore = shutil.ignore_patterns("__pycache__", "static")
    shutil.copytree(ROOT / "bridge", folder / "bridge", ignore=ignore)
    shutil.copy(ROOT / "start-sidearm.command", folder)
    (folder / "rules").mkdir()
    (folder / "rules/edition").write_text("first")
    return folder


@pytest.fixture
def click(home, download):
    tools = home / "tools"
    tools.mkdir()
    for name in ("sh", "dirname", "mkdir", "cp", "cat", "chmod"):
        (tools / name).symlink_to(shutil.which(name))
    for path, script in ((tools / "curl", CURL), (home / "uv.download", UV)):
        path.write_text(script)
        path.chmod(0o755)

    def run(*arguments, typed="y\n", offline=False):
        return subprocess.run(
            [download / "start-sidearm.command", *arguments],
            input=typed,
            env=os.environ | {"PATH": str(tools), "OFFLINE": "1" if offline else ""},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=60,
        ).stdout

    return run


@pytest.mark.parametrize("typed", ["n\n", "\n", ""])
def test_downloads_nothing_without_consent(click, home, typed):
    assert "curl was run" not in click(typed=typed)
    assert not (home / ".sidearm").exists()


@pytest.mark.parametrize("typed", ["y\n", "tak\n", "Sim\n"])
def test_the_first_click_installs_starts_and_opens_the_page(click, typed):
    assert click(typed=typed).endswith("started first: -P -m bridge serve --open\n")


def test_the_next_click_works_offline_and_asks_nothing(click):
    click()
    assert click(typed="", offline=True) == "started first: -P -m bridge serve --open\n"


def test_passes_a_command_on(click):
    assert click("module", "install").endswith("-m bridge module install\n")


def test_a_new_download_updates_and_old_installs_do_not_pile_up(click, download, home):
    for edition in ("first", "second", "third"):
        (download / "rules/edition").write_text(edition)
        assert f"started {edition}" in click()
    assert len(list((home / ".sidearm/apps").iterdir())) == 2


def test_a_failed_update_starts_the_last_version_and_is_tried_again(click, download):
    click()
    (download / "rules/edition").write_text("second")
    said = click(offline=True)
    assert "The update failed" in said
    assert "started first" in said
    assert "started second" in click()


def test_an_install_whose_python_is_gone_is_made_again(click, home):
    click()
    next(home.glob(".sidearm/apps/*/bin/python")).unlink()
    assert "uv installs\nstarted first" in click()


def test_with_nothing_to_start_it_says_so_and_keeps_the_window_open(click, home):
    click()
    shutil.rmtree(home / ".sidearm/apps")
    assert click(offline=True).endswith("start it again.\n[Enter] ")


def test_the_windows_launchers_command_starts_the_bridge_too(click, download):
    """No cmd.exe is at hand, so its line that runs `uv` takes the place of the shell script's."""
    lines = (ROOT / "start-sidearm.bat").read_bytes().decode().split("\r\n")
    (command,) = (line.partition(" &&")[0] for line in lines if line.startswith("uv run"))
    script = download / "start-sidearm.command"
    preamble = script.read_text(encoding="utf-8").partition("uv run")[0]
    script.write_text(preamble + command.replace("%*", '"$@"'), encoding="utf-8")
    assert click("module", "install").endswith("started first: -P -m bridge module install\n")
    # cmd.exe misses labels in a file whose lines end otherwise.
    assert not any("\n" in line for line in lines)
