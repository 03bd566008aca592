"""The built module and game system, as Foundry wants each: a manifest and a zip."""

import io
import json
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

STATIC = Path(__file__).parent.parent / "static"


@dataclass(frozen=True)
class Package:
    """Something that Foundry installs. Its `kind` names its manifest, routes and built folder."""

    kind: str
    id: str

    @property
    def manifest(self) -> str:
        return f"{self.kind}.json"


MODULE = Package("module", "sidearm")
SYSTEM = Package("system", "sidearm-basic")


def manifest(base_url: str | None = None, package: Package = MODULE) -> dict[str, Any]:
    """Reads the manifest. With the bridge's address, it also tells Foundry where to download."""
    fields: dict[str, Any] = json.loads((STATIC / package.kind / package.manifest).read_bytes())
    if base_url:
        base = base_url.rstrip("/")
        fields["manifest"] = f"{base}/{package.manifest}"
        fields["download"] = f"{base}/{package.kind}.zip"
        for recommended in fields.get("relationships", {}).get("recommends", []):
            if recommended["id"] == MODULE.id:
                recommended["manifest"] = f"{base}/{MODULE.manifest}"
    return fields


def files(base_url: str | None = None, package: Package = MODULE) -> dict[str, bytes]:
    """Reads every file of the package, by its path inside the package's folder."""
    fields = manifest(base_url, package)
    paths = [
        *fields["esmodules"],
        *fields["styles"],
        *(lang["path"] for lang in fields["languages"]),
    ]
    return {package.manifest: json.dumps(fields, indent=2, ensure_ascii=False).encode()} | {
        path: (STATIC / package.kind / path).read_bytes() for path in paths
    }


def archive(base_url: str | None = None, package: Package = MODULE) -> bytes:
    """Zips the package, with the manifest at the top. The same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        for path, contents in files(base_url, package).items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            zipped.writestr(entry, contents, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
