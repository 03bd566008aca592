"""Runs the checks of `sidearm doctor`. Each says what it found and, for a fault, what to do."""

import http.client
import json
import secrets
import shutil
import ssl
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

from bridge import __version__
from bridge.config import Config
from bridge.errors import BridgeError
from bridge.journal import database, history
from bridge.module_files import bundle, install
from bridge.protocol.versions import version_advice
from bridge.server.app import listen
from rules.core.errors import RulesError
from rules.core.text import Text, text

LOW_DISK_MB = 100
Severity = Literal["ok", "note", "fault"]


class Finding(NamedTuple):
    state: Severity
    text: Text


def _found(state: Severity, name: str, /, **values: float | str) -> Finding:
    return Finding(state, text(f"doctor.{name}", **values))


def examine(config: Config, foundry: Path | None) -> list[Finding]:
    folder = config.data_dir
    bridge = [check_port(config), check_folder(folder), check_journal(folder)]
    return [*bridge, check_module(foundry), *check_system(foundry)]


def check_port(config: Config) -> Finding:
    try:
        listen(config).close()
    except BridgeError as error:
        if error.text.key != "bridge.port_taken":
            return Finding("fault", error.text)
    else:
        return _found("ok", "port.free", port=config.port)
    running = _running_version(config)
    if running is None:
        return _found("fault", "port.taken", port=config.port)
    if running != __version__:
        return _found("fault", "port.other", port=config.port, running=running, version=__version__)
    return _found("ok", "port.running", port=config.port)


def _running_version(config: Config) -> str | None:
    """Asks the bridge that holds the port for its version. None: something else holds it."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(config.host, config.host)
    # The certificate names the bridge's public address, and nothing secret is sent.
    trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
    for connection in (
        http.client.HTTPConnection(host, config.port, timeout=2),
        http.client.HTTPSConnection(host, config.port, timeout=2, context=trusting),
    ):
        try:
            with closing(connection):
                connection.request("GET", "/healthz")
                response = connection.getresponse()
                if response.getheader("Server", "").startswith("Sidearm/"):
                    return str(json.loads(response.read(1000))["version"])
        except (OSError, ValueError, KeyError, http.client.HTTPException):
            continue
    return None


def check_folder(folder: Path) -> Finding:
    """Checks that the data folder can be written or, if it does not exist yet, made."""
    try:
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        # Not TemporaryFile, which on Windows retries for ever in a folder that it may not write to.
        probe = nearest / f".sidearm-{secrets.token_hex(4)}"
        probe.touch()
        probe.unlink()
        free = shutil.disk_usage(nearest).free // 1_000_000
    except OSError as error:
        cause = error.strerror or str(error)
        return Finding("fault", text("bridge.journal.unwritable", path=str(folder), cause=cause))
    if free < LOW_DISK_MB:
        return _found("fault", "folder.low", path=str(folder), free=free)
    return _found("ok", "folder.ok", path=str(folder))


def check_journal(folder: Path) -> Finding:
    try:
        with database.visit(folder, verify=True) as journal:
            (count,) = journal.execute("SELECT count(*) FROM actions WHERE NOT quiet").fetchone()
            damaged = history.damaged(journal)
    except BridgeError as error:
        if error.text.key == "bridge.journal.none":
            return _found("note", "journal.none")
        return Finding("fault", error.text)
    if damaged:
        numbers = ", ".join(map(str, damaged[:20])) + (", …" if damaged[20:] else "")
        return _found("fault", "journal.entries", numbers=numbers)
    return _found("ok", "journal.ok", count=count)


def check_module(foundry: Path | None) -> Finding:
    try:
        bundle.files()
    except FileNotFoundError:
        return _found("fault", "module.unbuilt")
    try:
        modules = install.find_modules(foundry)
    except RulesError as error:
        return Finding("fault", error.text) if foundry else _found("note", "module.no_foundry")
    installed = install.installed_version(modules)
    command = "sidearm module install" + (f' "{foundry}"' if foundry else "")
    values = {"path": str(modules), "version": __version__, "command": command}
    if installed is None:
        return _found("fault", "module.missing", **values)
    if advice := version_advice(installed):
        name = "module.newer" if advice.text.key.endswith("update_bridge") else "module.older"
        return _found("fault", name, installed=installed, **values)
    if not install.is_current(modules):
        return _found("fault", "module.differs", **values)
    return _found("ok", "module.ok", **values)


def check_system(foundry: Path | None) -> list[Finding]:
    """Checks Sidearm Basic if it is installed. Most tables use another game system."""
    try:
        modules = install.find_modules(foundry)
        folder = install.folder_of(modules, bundle.SYSTEM)
        if not folder.is_dir():
            return []
        whole = install.is_current(modules, bundle.SYSTEM)
    except (RulesError, FileNotFoundError):
        return []  # `check_module` reports a Foundry or a build that is missing.
    if whole and install.installed_version(modules, bundle.SYSTEM) == __version__:
        return [_found("ok", "system.ok", path=str(folder), version=__version__)]
    command = "sidearm system install" + (f' "{foundry}"' if foundry else "")
    return [_found("fault", "system.differs", path=str(folder), command=command)]
