"""The built Foundry module, as Foundry wants it: a manifest and a zip."""

import io
import json
import zipfile
from pathlib import Path
from typing import Any

STATIC = Path(__file__).parent.parent / "static"
MANIFEST = "module.json"


def manifest(base_url: str | None = None) -> dict[str, Any]:
    """The manifest. Given the bridge's address, it tells Foundry where to download and update."""
    fields: dict[str, Any] = json.loads((STATIC / "module" / MANIFEST).read_bytes())
    if base_url:
        base = base_url.rstrip("/")
        fields |= {"manifest": f"{base}/module.json", "download": f"{base}/module.zip"}
    return fields


def files(base_url: str | None = None) -> dict[str, bytes]:
    """Every file of the module, by its path inside the module's folder."""
    fields = manifest(base_url)
    paths = [
        *fields["esmodules"],
        *fields["styles"],
        *(lang["path"] for lang in fields["languages"]),
    ]
    return {MANIFEST: json.dumps(fields, indent=2, ensure_ascii=False).encode()} | {
        path: (STATIC / "module" / path).read_bytes() for path in paths
    }


def archive(base_url: str | None = None) -> bytes:
    """The module as a zip with the manifest at its top. The same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        for path, contents in files(base_url).items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            zipped.writestr(entry, contents, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
