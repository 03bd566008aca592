"""Decides who gets in: a code is traded once for a token, and a token opens one table."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from cachetools import TTLCache

from bridge import limits
from bridge.errors import failure
from bridge.journal import access
from bridge.journal.writer import Journal
from bridge.logs import log
from bridge.protocol.requests import Hello
from bridge.protocol.versions import check_major


@dataclass(frozen=True)
class Admission:
    table: str
    #: The hash of the token, to notice when it is revoked.
    key: str
    #: The token itself, if it was made just now.
    token: str | None


class _Guesses:
    """Limits wrong codes by origin, so that no other web page can keep the GM from pairing."""

    def __init__(self) -> None:
        self._all = _a_minute(limits.ALL_GUESSES_A_MINUTE)
        self._by_origin: TTLCache[str, limits.TokenBucket] = TTLCache(
            maxsize=2 * limits.ALL_GUESSES_A_MINUTE, ttl=60
        )

    def check(self, origin: str) -> None:
        if (own := self._by_origin.get(origin)) and not own.available():
            raise limits.exceeded("guesses", limits.GUESSES_A_MINUTE)
        if not self._all.available():
            raise limits.exceeded("guesses", limits.ALL_GUESSES_A_MINUTE)

    def count(self, origin: str) -> None:
        own = self._by_origin.get(origin) or _a_minute(limits.GUESSES_A_MINUTE)
        self._by_origin[origin] = own
        own.take()
        self._all.take()


def _a_minute(count: int) -> limits.TokenBucket:
    return limits.TokenBucket(count / 60, count)


class Authenticator:
    def __init__(self, journal: Journal, announce: Callable[[str], None]) -> None:
        self._journal, self._announce = journal, announce
        self._guesses = _Guesses()
        #: The code on show in the bridge's window.
        self.code = ""
        #: The token in the range's link, as printed at this start.
        self.range_token = ""

    async def open(self) -> None:
        """Issues the first code, and the firing range's token."""
        self.code = await self._journal.write(access.issue_code)
        self.range_token = await self._journal.write(access.practice_token)

    async def code_for_range(self, token: str) -> str | None:
        """Issues a code for the range's page, if `token` is the one printed at this start.

        Whoever has that token has seen the code beside it. An older link gets no code.
        """
        hashed = access.digest(token)
        current = secrets.compare_digest(hashed, access.digest(self.range_token))
        if current and access.holder(self._journal.reader, hashed):
            return await self._journal.write(access.issue_code)
        return None

    async def admit(self, hello: Hello, origin: str) -> Admission:
        """Finds the table that a hello opens. `origin` is the page that sent it, if any."""
        check_major(hello.version)
        new = await self._redeem(hello.code, hello, origin) if hello.code is not None else None
        key = access.digest(new or hello.token or "")
        found = access.holder(self._journal.reader, key)
        if found is None:
            raise failure("unpaired", "unpaired")
        table, world = found
        if table == access.PRACTICE:
            # Each page of the range is a world of its own, with its own lease and prompts.
            return Admission(f"{table}/{hello.world}", key, new)
        if world != hello.world:
            raise failure("unpaired", "other_world")
        return Admission(table, key, new)

    async def _redeem(self, code: str, hello: Hello, origin: str) -> str:
        self._guesses.check(origin)
        token, reader = None, self._journal.reader
        if access.code_works(reader, code):
            token = await self._journal.write(access.redeem, code, hello.world, hello.title)
        if token is None:
            self._guesses.count(origin)
        # A spent code is replaced at once, since a GM may have no terminal to ask for another.
        if not access.code_works(reader, self.code):
            self.code = await self._journal.write(access.issue_code)
            self._announce(self.code)
        if token is None:
            log.warning("wrong or expired pairing code")
            raise failure("bad_code", "bad_code")
        log.info("paired", title=hello.title)
        return token
