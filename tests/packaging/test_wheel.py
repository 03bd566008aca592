"""Sidearm installed as users get it, away from the checkout. This needs the package registries."""

import io
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from bridge.module_files import bundle
from tests.packaging.processes import get, serving

ROOT = Path(__file__).parents[2]


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def repository(folder):
    """A repository with what this checkout would commit, and so nothing built."""
    # Files come and go in these while the other tests run.
    changing = (".*_cache", "__pycache__", ".hypothesis")
    ignore = shutil.ignore_patterns(".git", ".venv", "node_modules", *changing)
    shutil.copytree(ROOT, folder, ignore=ignore)
    run("git", "init", cwd=folder)
    run("git", "add", "-A", cwd=folder)
    author = [
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "commit.gpgsign=false",
    ]
    run("git", *author, "commit", "-m", "Test", cwd=folder)
    run("git", "clean", "-xdf", cwd=folder)
    return folder


def check_install(sidearm, folder):
    folder.mkdir()
    assert "jam" in run(sidearm, "--lang", "en", "demo", cwd=folder).lower()
    with serving([sidearm], folder) as bridge:
        manifest = json.loads(get(bridge.port, "/module.json"))
        zipped = zipfile.ZipFile(io.BytesIO(get(bridge.port, "/module.zip")))
        system = zipfile.ZipFile(io.BytesIO(get(bridge.port, "/system.zip")))
        assert set(system.namelist()) == set(bundle.files(package=bundle.SYSTEM))
        assert b"range.js" in get(bridge.port, "/")
        assert get(bridge.port, "/range.js")
    assert manifest["download"] == f"http://127.0.0.1:{bridge.port}/module.zip"
    assert set(zipped.namelist()) == set(bundle.files())
    assert b"sidearm.v1.msgpack" in zipped.read("sidearm.js")


def test_the_demo_runs_and_the_module_is_served_from_a_wheel_and_from_git(tmp_path, monkeypatch):
    monkeypatch.setenv("npm_config_prefer_offline", "true")
    monkeypatch.setenv("npm_config_audit", "false")
    source = repository(tmp_path / "source")
    # This builds the sdist and then the wheel from it, so both are shown to be whole.
    # The install from Git, below, is the one that builds in isolation.
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", cwd=source)
    (wheel,) = tmp_path.glob("dist/*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    scripts = tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "venv"]
    install = [*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt"]

    run(*install, wheel, cwd=tmp_path)
    check_install(scripts / "sidearm", tmp_path / "from wheel")

    run(*pip, "uninstall", "--yes", "sidearm", cwd=tmp_path)
    run(*install, f"git+{source.as_uri()}", cwd=tmp_path)
    check_install(scripts / "sidearm", tmp_path / "from git")
