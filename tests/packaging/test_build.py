"""The module builds from a folder that a file manager has been in."""

import json
import shutil
import subprocess
from pathlib import Path

MODULE = Path(__file__).parents[2] / "foundry-module"


def test_stray_files_do_not_break_the_build(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(MODULE, source, ignore=shutil.ignore_patterns("node_modules"))
    (source / "node_modules").symlink_to(MODULE / "node_modules")
    for folder in ("lang", "styles"):
        (source / folder / "desktop.ini").write_text("[.ShellClassInfo]")
    subprocess.run(["node", source / "scripts/build.mjs", tmp_path / "built"], check=True)
    assert json.loads((tmp_path / "built/module/lang/pl.json").read_bytes())
