"""Writes the trace, and keeps the label path that names dice, questions and rulings."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from rules.core.fighter import Fighter
from rules.core.outcome.trace import HOUSE_RULE, Line, LineKind, Tone
from rules.core.resolution.shared_roll import SharedRoll
from rules.core.text import Text, text

#: Whose numbers a line gives away. Players see it only if they own all of them.
Secret = Fighter | Sequence[Fighter] | None


def _ids(secret: Secret) -> tuple[str, ...]:
    if secret is None:
        return ()
    return (secret.id,) if isinstance(secret, Fighter) else tuple(who.id for who in secret)


class TraceWriter:
    def __init__(self, explained: bool = True) -> None:
        #: False in a rehearsal, where nobody reads the trace and so none is kept.
        self.explained = explained
        self.trace: list[Line] = []
        self._prefix = ""
        #: The tokens that the lines now being written are about.
        self._about: tuple[str, ...] = ()
        #: The index of the attack now being played.
        self._attack: int | None = None

    @contextmanager
    def scope(self, name: str, about: Fighter | None = None) -> Iterator[None]:
        """Prefixes labels with `name/<token>/`. If `about` is hidden, so is each line inside."""
        outer = self._prefix, self._about
        if name:
            self._prefix += f"{name}/{about.id}/" if about else f"{name}/"
        self._about += _ids(about)
        try:
            yield
        finally:
            self._prefix, self._about = outer

    def concerning(self, who: Fighter) -> AbstractContextManager[None]:
        """Hides the lines written inside from players if `who` is hidden."""
        return self.scope("", who)

    def shared_roll(self, roll: Callable[[], int]) -> SharedRoll:
        """Declares damage that is rolled once for all, and only if it reaches someone."""
        return SharedRoll(self.trace, roll)

    def label(self, name: str) -> str:
        return self._prefix + name

    def write(
        self, kind: LineKind, rule: str, words: Text, about: Sequence[str] = (), **rest: Any
    ) -> None:
        """Adds a line. `rest` has its other fields, with fighters in place of its secrets' ids."""
        if not self.explained:
            return
        named = tuple(dict.fromkeys((*self._about, *about, *words.tokens())))
        for key in rest.keys() & {"secret", "bonus_secret"}:
            rest[key] = _ids(rest[key])
        rest.setdefault("attack", self._attack)
        self.trace.append(Line(kind=kind, rule=rule, text=words, about=named, **rest))

    def note(self, rule: str, words: Text, *, secret: Secret = None, gm_only: bool = False) -> None:
        """Lists a step of the reasoning, which is shown when the card is expanded."""
        self.write("note", rule, words, secret=secret, gm_only=gm_only)

    def result(self, rule: str, words: Text, tone: Tone = None, *, secret: Secret = None) -> None:
        """Lists what happened, which is shown on the compact card."""
        self.write("result", rule, words, tone=tone, secret=secret)

    def house_rule(self, words: Text, *, secret: Secret = None) -> None:
        """Names a house rule that has changed the result."""
        self.result(HOUSE_RULE, text("core.house_rule", rule=words), secret=secret)

    def modifier(
        self, rule: str, words: Text, value: int, *, secret: Secret = None, on_damage: bool = False
    ) -> int:
        """Lists `value`, unless it is 0, and returns it to be added up."""
        if value:
            self.write("modifier", rule, words, value=value, secret=secret, on_damage=on_damage)
        return value
