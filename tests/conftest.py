import os
import subprocess
import sys

import pytest


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home folder, for a user who reads English and has set nothing."""
    folder = tmp_path / "home of Żółć"
    folder.mkdir()
    for name in list(os.environ):
        if name.startswith(("SIDEARM_", "FOUNDRY_", "XDG_", "LC_", "LOCALAPPDATA")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    monkeypatch.setenv("LANG", "C.UTF-8")
    return folder


@pytest.fixture
def sidearm_process(home):
    """Runs the command as that user would, in their home folder."""

    def run(*arguments, encoding="utf-8", **env):
        done = subprocess.run(
            [sys.executable, "-m", "bridge", *map(str, arguments)],
            cwd=home,
            env=os.environ | env,
            capture_output=True,
            encoding=encoding,
            timeout=120,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
