"""Switches the third ruleset on for one process, as installing its package would."""

import os
import tomllib
from pathlib import Path

HERE = Path(__file__).parent


def environment(folder, package=HERE):
    """Variables under which `sidearm` finds Slingshots. Its metadata is written to `folder`."""
    project = tomllib.loads((package / "pyproject.toml").read_text())["project"]
    info = Path(folder) / f"{project['name']}-{project['version']}.dist-info"
    info.mkdir(parents=True, exist_ok=True)
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    lines = [
        line
        for group, entries in project["entry-points"].items()
        for line in (f"[{group}]", *(f"{name} = {target}" for name, target in entries.items()))
    ]
    (info / "entry_points.txt").write_text("\n".join(lines))
    paths = [str(folder), str(package), os.environ.get("PYTHONPATH", "")]
    return {"PYTHONPATH": os.pathsep.join(filter(None, paths))}
