"""Writes the trace, and keeps the label path that names dice, questions and rulings."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from rules.core.fighter import Fighter
from rules.core.shared_roll import SharedRoll
from rules.core.text import Text
from rules.core.trace import Line, LineKind

Tone = Literal["hit", "miss", "alert"] | None
#: Whose numbers a line gives away. Players see it only if they own all of them.
Secret = Fighter | Sequence[Fighter] | None


def ids(secret: Secret) -> tuple[str, ...]:
    if secret is None:
        return ()
    return (secret.id,) if isinstance(secret, Fighter) else tuple(who.id for who in secret)


class TraceWriter:
    def __init__(self, explained: bool = True) -> None:
        #: False where nobody will read the trace or change a ruling, so that none is kept.
        self.explained = explained
        self.trace: list[Line] = []
        self._path: list[str] = []
        self._about: list[str] = []
        #: The index of the attack now being played.
        self._attack: int | None = None

    @contextmanager
    def scope(self, name: str, about: Fighter | None = None) -> Iterator[None]:
        """Prefixes labels with `name/<token>/`. If `about` is hidden, so is each line inside."""
        tokens = ids(about)
        self._path.append("/".join((name, *tokens)))
        self._about.extend(tokens)
        try:
            yield
        finally:
            self._path.pop()
            del self._about[len(self._about) - len(tokens) :]

    @contextmanager
    def concerning(self, who: Fighter) -> Iterator[None]:
        """If `who` is hidden, so are the lines written inside: even a range gives it away."""
        self._about.append(who.id)
        try:
            yield
        finally:
            self._about.pop()

    def shared_roll(self, roll: Callable[[], int]) -> SharedRoll:
        """For damage that is rolled once for all, and only if it reaches someone."""
        return SharedRoll(self.trace, roll)

    def label(self, name: str) -> str:
        return "/".join((*self._path, name))

    def write(
        self, kind: LineKind, rule: str, words: Text, about: Sequence[str] = (), **rest: object
    ) -> None:
        if not self.explained:
            return
        named = tuple(dict.fromkeys((*self._about, *about, *words.tokens())))
        line = {"kind": kind, "rule": rule, "text": words, "about": named, "attack": self._attack}
        self.trace.append(Line.model_validate(line | rest))

    def note(self, rule: str, words: Text, *, secret: Secret = None, gm_only: bool = False) -> None:
        """A step of the reasoning, shown when the card is expanded."""
        self.write("note", rule, words, secret=ids(secret), gm_only=gm_only)

    def result(self, rule: str, words: Text, tone: Tone = None, *, secret: Secret = None) -> None:
        """What happened, shown on the compact card."""
        self.write("result", rule, words, tone=tone, secret=ids(secret))

    def modifier(
        self, rule: str, words: Text, value: int, *, secret: Secret = None, on_damage: bool = False
    ) -> int:
        """Lists `value`, unless it is 0, and returns it to be added up."""
        if value:
            self.write(
                "modifier", rule, words, value=value, secret=ids(secret), on_damage=on_damage
            )
        return value
