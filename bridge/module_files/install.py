"""Finds Foundry's data folder, and puts the module or the game system in it."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from bridge.module_files import bundle
from bridge.module_files.bundle import MODULE, Package
from rules.core.errors import RulesError
from rules.core.text import text


def usual_places(platform: str = sys.platform) -> Iterator[Path]:
    """Lists where Foundry keeps its user data by default, in the order in which it looks."""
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
    """Finds Foundry's `Data/modules`. `given` is the user data folder, or a folder in it."""
    if given is not None:
        given = given.expanduser().absolute()
        if (given / "Data").is_dir():
            return given / "Data" / "modules"
        if given.is_dir() and given.name in ("modules", "systems"):
            return given.with_name("modules")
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
    """Follows `dataPath` in a place's options, which Foundry sets when the data is moved."""
    moved = _field(place / "Config" / "options.json", "dataPath")
    return Path(moved) if moved else place


def folder_of(modules: Path, package: Package) -> Path:
    """Returns the package's folder. Foundry keeps `systems` beside `modules`."""
    return modules.parent / f"{package.kind}s" / package.id


def installed_version(modules: Path, package: Package = MODULE) -> str | None:
    return _field(folder_of(modules, package) / package.manifest, "version")


def _field(file: Path, key: str) -> str | None:
    try:
        value = json.loads(file.read_bytes())[key]
    except (OSError, ValueError, LookupError, TypeError):
        return None
    return value if isinstance(value, str) else None


def install(modules: Path, package: Package = MODULE) -> Path:
    """Copies the package in, the manifest last, so an interrupted install has its old version."""
    folder = folder_of(modules, package)
    files = bundle.files(package=package)
    for name in sorted(files, key=lambda name: name == package.manifest):
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f"{target.name}.new")
        draft.write_bytes(files[name])
        draft.replace(target)
    return folder


def is_current(modules: Path, package: Package = MODULE) -> bool:
    """Whether the package has this bridge's files, apart from the manifest with its URLs."""
    folder = folder_of(modules, package)
    return all(
        (folder / name).is_file() and (folder / name).read_bytes() == contents
        for name, contents in bundle.files(package=package).items()
        if name != package.manifest
    )
