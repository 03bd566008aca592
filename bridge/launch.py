"""What the double-click launchers run: install or update Sidearm from this folder, then start it.

It runs under `uv` before anything is installed, so it uses only the standard library. Each
download is installed once, in an environment named after its contents. Starting one that is
already there needs no network, and a failed update leaves the last good one to play with.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from bridge.i18n.console import cli_text, prepare_console

SOURCES = (
    "pyproject.toml",
    "constraints.txt",
    "hatch_build.py",
    "bridge",
    "rules",
    "foundry-module",
)
NOT_SOURCES = {"__pycache__", "node_modules", "static"}
READY = "ready"


def fingerprint(source: Path) -> str:
    """Hashes every file that goes into an install."""
    files = [source / name for name in SOURCES if (source / name).is_file()]
    for name in SOURCES:
        for folder, subfolders, names in os.walk(source / name):
            subfolders[:] = set(subfolders) - NOT_SOURCES
            files += [Path(folder, file) for file in names if not file.startswith(".")]
    digest = hashlib.sha256()
    for file in sorted(files):
        digest.update(file.relative_to(source).as_posix().encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()[:12]


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def working(apps: Path) -> list[Path]:
    """Lists the finished installs whose Python still starts, the latest first."""
    marks = sorted(apps.glob(f"*/{READY}"), key=lambda mark: mark.stat().st_mtime_ns, reverse=True)
    return [mark.parent for mark in marks if _starts(python_in(mark.parent))]


def _starts(python: Path) -> bool:
    return python.exists() and not subprocess.run([python, "-V"], capture_output=True).returncode


def install(source: Path, environment: Path) -> bool:
    shutil.rmtree(environment, ignore_errors=True)
    uv = os.environ.get("UV", "uv")
    # uv takes a path in --constraints apart at its spaces, so that one is relative.
    package = ["--constraints", "constraints.txt", "--reinstall-package", "sidearm", "."]
    for step in (
        ["venv", "--quiet", "--no-project", "--python", sys.executable, str(environment)],
        ["pip", "install", "--python", str(python_in(environment)), *package],
    ):
        if subprocess.run([uv, *step], cwd=source).returncode:
            shutil.rmtree(environment, ignore_errors=True)
            return False
    (environment / READY).touch()
    return True


def prepare(source: Path, apps: Path) -> Path | None:
    """Installs `source` if it is new, and returns the environment to start, if there is one."""
    wanted, earlier = apps / fingerprint(source), working(apps)
    if wanted in earlier:
        return wanted
    print(cli_text("setup.launch.updating" if earlier else "setup.launch.installing"), flush=True)
    if install(source, wanted):
        # The one before is kept, because it may be running.
        for outdated in earlier[1:]:
            shutil.rmtree(outdated, ignore_errors=True)
        return wanted
    print(cli_text("setup.launch.kept" if earlier else "setup.launch.failed"), flush=True)
    return earlier[0] if earlier else None


def main(source: Path, arguments: list[str]) -> int:
    prepare_console()
    environment = prepare(source, Path.home() / ".sidearm" / "apps")
    if environment is None:
        return 1
    # -P keeps this folder's own sources from hiding the installed ones.
    command = [
        str(python_in(environment)),
        "-P",
        "-m",
        "bridge",
        *(arguments or ["serve", "--open"]),
    ]
    if os.name != "nt":
        os.execv(command[0], command)
    # Ctrl-C reaches the bridge too, which closes its journal and then ends this wait.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    sys.exit(main(Path(__file__).parent.parent, sys.argv[1:]))
