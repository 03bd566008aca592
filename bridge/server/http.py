"""Answers plain HTTP on the websocket's port: health, Foundry's packages and the range."""

import asyncio
import json
import re
from http import HTTPStatus
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from bridge import __version__
from bridge.config import Config
from bridge.logs import log
from bridge.module_files import bundle
from bridge.server.encounters import encounters
from bridge.server.pairing import Authenticator

_RANGE = {
    "/": ("index.html", "text/html; charset=utf-8"),
    "/range.js": ("range.js", "text/javascript; charset=utf-8"),
    "/range.css": ("range.css", "text/css; charset=utf-8"),
}
_JSON = "application/json"
_TEXT = "text/plain; charset=utf-8"
_HOST = re.compile(r"(\[[0-9A-Fa-f:.]+\]|[\w.-]+)(:[0-9]+)?", re.ASCII)
_PREFIX = re.compile(r"(/[\w.~%-]+)*", re.ASCII)
_LOOPBACK = r"(localhost|127(\.\d+){3}|\[?::1\]?)"
_DEFAULT_PORT = re.compile(r"^(http://.*):80$|^(https://.*):443$")


class HttpRoutes:
    def __init__(self, config: Config, authenticator: Authenticator) -> None:
        self._authenticator = authenticator
        self._scheme = "https" if config.tls_cert else "http"
        self._origins = {_origin(name) for name in config.origins.replace(",", " ").split()}

    async def respond(self, connection: ServerConnection, request: Request) -> Response | None:
        """Answers a request, or returns None to let a websocket through."""
        if "websocket" in header(request, "Upgrade").lower():
            return None if self._allows(request) else _forbid(request)
        if request.method not in ("GET", "HEAD"):
            response = _response(b"Method not allowed\n", _TEXT, HTTPStatus.METHOD_NOT_ALLOWED)
            response.headers["Allow"] = "GET, HEAD"
            return response
        response = await self._get(request, connection.remote_address[0])
        if request.method == "HEAD":
            response.body = b""
        return response

    async def _get(self, request: Request, peer: str) -> Response:
        path = request.path.partition("?")[0]
        if path == "/healthz":
            return _response(json.dumps({"status": "ok", "version": __version__}).encode(), _JSON)
        if path == "/pairing-code":
            return await self._pairing_code(request, peer)
        try:
            return await asyncio.to_thread(_page, path, self._address(request))
        except FileNotFoundError:
            return _response(b"Not found\n", _TEXT, HTTPStatus.NOT_FOUND)

    async def _pairing_code(self, request: Request, peer: str) -> Response:
        """Gives the range a code, which opens any table. So the range must be on this computer."""
        token = header(request, "Authorization").removeprefix("Bearer ")
        code = _is_local(request, peer) and await self._authenticator.code_for_range(token)
        if not code:
            return _response(b"Forbidden\n", _TEXT, HTTPStatus.FORBIDDEN)
        return _response(code.encode(), _TEXT)

    def _allows(self, request: Request) -> bool:
        """Checks the origin. Programs, which send none, and the range always pass."""
        origin = _origin(header(request, "Origin"))
        if not (self._origins and origin):
            return True
        return origin in self._origins or origin == _origin(self._address(request))

    def _address(self, request: Request) -> str:
        """Returns the bridge's address as its caller reached it, perhaps through a proxy."""
        scheme = header(request, "X-Forwarded-Proto").lower()
        scheme = {"http": "http", "ws": "http", "https": "https", "wss": "https"}.get(scheme, "")
        hosts = (header(request, "X-Forwarded-Host"), header(request, "Host"), "localhost")
        prefix = header(request, "X-Forwarded-Prefix").rstrip("/")
        prefix = prefix if _PREFIX.fullmatch(prefix) else ""
        return f"{scheme or self._scheme}://{next(filter(_HOST.fullmatch, hosts))}{prefix}"


def header(request: Request, name: str) -> str:
    """Returns a header's first value, since each proxy of a chain adds its own."""
    return ",".join(request.headers.get_all(name)).partition(",")[0].strip()


def _is_local(request: Request, peer: str) -> bool:
    """Whether a page on this computer sent the request, with no proxy between."""
    proxied = any("forwarded" in name.lower() for name in request.headers)
    page = re.fullmatch(rf"https?://{_LOOPBACK}(:\d+)?", _origin(header(request, "Referer")))
    return bool(page and re.fullmatch(_LOOPBACK, peer) and not proxied)


def _origin(address: str) -> str:
    """Cuts an address down to its origin, as a browser writes it. People paste it with a path."""
    try:
        parts = urlsplit(address.lower())
    except ValueError:
        return address
    origin = f"{parts.scheme}://{parts.netloc}" if parts.netloc else address
    return _DEFAULT_PORT.sub(r"\1\2", origin)


def _forbid(request: Request) -> Response:
    log.warning("origin not in SIDEARM_ORIGINS", origin=header(request, "Origin")[:200])
    return _response(b"This origin is not in SIDEARM_ORIGINS.\n", _TEXT, HTTPStatus.FORBIDDEN)


def _page(path: str, address: str) -> Response:
    for package in (bundle.MODULE, bundle.SYSTEM):
        if path == f"/{package.manifest}":
            manifest = bundle.manifest(address, package)
            return _response(json.dumps(manifest, indent=2).encode(), _JSON)
        if path == f"/{package.kind}.zip":
            return _response(bundle.archive(address, package), "application/zip")
        if path == f"/{package.id}.zip":  # For uploading to a host, which cannot reach `address`.
            return _response(bundle.archive(None, package), "application/zip")
    if path == "/encounters.json":
        return _response(encounters(), _JSON)
    if path not in _RANGE:
        raise FileNotFoundError(path)
    name, kind = _RANGE[path]
    return _response((bundle.STATIC / "range" / name).read_bytes(), kind)


def _response(body: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK) -> Response:
    headers = {
        "Content-Type": kind,
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
        "X-Frame-Options": "DENY",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
