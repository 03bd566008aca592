"""Finds Foundry's data folder, and puts the module in it."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from bridge.module_files import bundle
from rules.core.errors import RulesError
from rules.core.text import text


def usual_places(platform: str = sys.platform) -> Iterator[Path]:
    """Where Foundry keeps its user data unless told otherwise, in the order that it looks."""
    home = Path.home()
    if chosen := os.environ.get("FOUNDRY_VTT_DATA_PATH"):
        yield Path(chosen)
    if platform == "win32":
        yield Path(os.environ.get("LOCALAPPDATA") or home / "AppData" / "Local", "FoundryVTT")
    elif platform == "darwin":
        yield home / "Library" / "Application Support" / "FoundryVTT"
    else:
        yield Path(os.environ.get("XDG_DATA_HOME") or home / ".local" / "share", "FoundryVTT")
        yield home / "FoundryVTT"
        yield Path("/local/FoundryVTT")


def find_modules(given: Path | None = None, platform: str = sys.platform) -> Path:
    """Foundry's `Data/modules`. `given` may be the user data folder, its `Data`, or `modules`."""
    if given is not None:
        given = given.expanduser().absolute()
        if (given / "Data").is_dir():
            return given / "Data" / "modules"
        if given.is_dir() and given.name == "modules":
            return given
        if given.is_dir() and (given.name == "Data" or (given / "worlds").is_dir()):
            return given / "modules"
        if (_moved(given) / "Data").is_dir():
            return _moved(given) / "Data" / "modules"
        raise RulesError(text("setup.not_foundry", path=str(given)))
    places = [_moved(place) for place in usual_places(platform)]
    for place in places:
        if (place / "Data").is_dir():
            return place / "Data" / "modules"
    raise RulesError(text("setup.no_foundry", places=", ".join(map(str, places))))


def _moved(place: Path) -> Path:
    """A GM who moves the data in Foundry's setup leaves its new path in the old place's options."""
    moved = _field(place / "Config" / "options.json", "dataPath")
    return Path(moved) if moved else place


def installed_version(modules: Path) -> str | None:
    return _field(modules / "sidearm" / bundle.MANIFEST, "version")


def _field(file: Path, key: str) -> str | None:
    try:
        value = json.loads(file.read_bytes())[key]
    except (OSError, ValueError, LookupError, TypeError):
        return None
    return value if isinstance(value, str) else None


def install(modules: Path) -> Path:
    """Deletes nothing. The manifest goes last, so a broken-off install never claims to be new."""
    folder = modules / "sidearm"
    for name, contents in sorted(
        bundle.files().items(), key=lambda file: file[0] == bundle.MANIFEST
    ):
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f"{target.name}.new")
        draft.write_bytes(contents)
        draft.replace(target)
    return folder


def is_current(modules: Path) -> bool:
    """Whether it has this bridge's files. The manifest may differ, by where it was fetched from."""
    folder = modules / "sidearm"
    return all(
        (folder / name).is_file() and (folder / name).read_bytes() == contents
        for name, contents in bundle.files().items()
        if name != bundle.MANIFEST
    )
