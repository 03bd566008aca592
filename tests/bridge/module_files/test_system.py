"""Sidearm Basic is installed, packed and examined as the module is."""

import json
import zipfile

from bridge import __version__
from bridge.module_files import bundle, install
from bridge.tools import doctor


def test_it_is_installed_with_the_module_and_the_doctor_checks_it(sidearm_process, home):
    data = home / "games" / "Data"
    (data / "systems").mkdir(parents=True)
    assert doctor.check_system(data) == []

    assert sidearm_process("system", "install", data / "systems").returncode == 0
    folder = data / "systems" / "sidearm-basic"
    found = {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*")}
    assert found == bundle.files(package=bundle.SYSTEM)
    assert install.is_current(data / "modules")
    assert [one.state for one in doctor.check_system(data)] == ["ok"]

    (folder / "system.js").unlink()
    (finding,) = doctor.check_system(data)
    assert finding.state == "fault"
    assert finding.text.values["command"] == f'sidearm system install "{data}"'


def test_its_zip_has_no_local_address_and_none_of_the_modules_words(sidearm_process, home):
    sidearm_process("system", "pack")
    with zipfile.ZipFile(home / "sidearm-basic.zip") as zipped:
        manifest = json.loads(zipped.read("system.json"))
        words = json.loads(zipped.read("lang/pl.json"))
    assert (manifest["version"], manifest["grid"]) == (__version__, {"distance": 2, "units": "m"})
    assert "http" not in json.dumps(manifest)
    assert words["TYPES.Actor.character"] == "Postać"
    # In the module, that key would rename the actors of every other game system.
    assert words.keys().isdisjoint(json.loads(bundle.files()["lang/pl.json"]))
