"""Decides who gets in: a code is traded once for a token, and a token opens one table."""

from collections.abc import Callable
from dataclasses import dataclass
from sqlite3 import Connection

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


class Authenticator:
    def __init__(self, journal: Journal, announce: Callable[[str], None]) -> None:
        self._journal, self._announce = journal, announce
        self._guesses = limits.TokenBucket(limits.GUESSES_A_MINUTE / 60, limits.GUESSES_A_MINUTE)
        #: The code on show in the bridge's window.
        self.code = ""

    async def open(self) -> str:
        """Issues the first code, and returns the firing range's token."""

        def issue(database: Connection) -> tuple[str, str]:
            return access.issue_code(database), access.practice_token(database)

        self.code, token = await self._journal.write(issue)
        return token

    async def admit(self, hello: Hello) -> Admission:
        check_major(hello.version)
        new = await self._redeem(hello.code, hello) if hello.code is not None else None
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

    async def _redeem(self, code: str, hello: Hello) -> str:
        if not self._guesses.available():
            raise limits.exceeded("guesses", limits.GUESSES_A_MINUTE)
        token = None
        if access.code_works(self._journal.reader, code):
            token = await self._journal.write(
                lambda database: access.redeem(database, code, hello.world, hello.title)
            )
        if token is None:
            self._guesses.take()
            log.warning("wrong or expired pairing code")
        else:
            log.info("paired", title=hello.title)
        await self._renew()
        if token is None:
            raise failure("bad_code", "bad_code")
        return token

    async def _renew(self) -> None:
        """Prints a new code if the last is spent, since a GM may have no terminal to ask in."""

        def renew(database: Connection) -> str | None:
            if access.code_works(database, self.code):
                return None
            return access.issue_code(database)

        if not access.code_works(self._journal.reader, self.code) and (
            code := await self._journal.write(renew)
        ):
            self.code = code
            self._announce(code)
