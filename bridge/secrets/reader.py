"""Knows what one reader may learn of a scene's tokens, and what the reader calls each."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from bridge.i18n.locale import LANGUAGES
from bridge.i18n.render import render
from bridge.secrets.numbering import numbers
from rules import Snapshot
from rules.core.model import M, Model
from rules.core.outcome.trace import Line
from rules.core.text import TOKEN, Text, literal, text, wall_name

SOMEONE = text("core.someone")
A_WEAPON = text("core.a_weapon")
_LITERAL = literal("").key


def _subject(message: Text) -> str | None:
    who = message.values.get("who")
    return str(who.values["id"]) if type(who) is Text and who.key == TOKEN else None


def _in_any_language(label: Text) -> str:
    """Words a shipped weapon's name, such as "Dragon's bite", in every language at once."""
    return " ".join(render(label, language) for language in LANGUAGES)


class Reader:
    """The GM, or the players, looking at one scene.

    `reveal` lets players see their foes' numbers; it never shows a hidden token or a name.
    `own` is the token of a player who alone will read the result, and so knows it is there.
    """

    def __init__(
        self, snapshot: Snapshot, *, gm: bool, reveal: bool = False, own: str | None = None
    ) -> None:
        self.gm = gm
        self._snapshot, self._reveal = snapshot, reveal
        self._tokens = {token.id: token for token in snapshot.tokens}
        self._players = {token.id for token in snapshot.tokens if token.player}
        self._party_sides = {self._tokens[token].side for token in self._players}
        self._own = own if own and self.is_players(own) else None
        self._hidden = {token.id for token in snapshot.tokens if token.hidden} - {self._own}
        #: The names of weapons that were found to name their carriers.
        self._withheld: set[str] = set()
        self._withheld_keys: set[str] = set()
        self._names: dict[str, Text] = {}

    # What players may know. The answers are the same for the GM, whose card marks the secrets.

    def is_players(self, token: str) -> bool:
        return token in self._players

    def is_party(self, token: str) -> bool:
        """Whether the token is on a side that has a player's token."""
        return token in self._tokens and self._tokens[token].side in self._party_sides

    def is_machine(self, token: str) -> bool:
        return token in self._tokens and self._tokens[token].is_machine

    def is_hidden(self, token: str | None) -> bool:
        return token in self._hidden

    def hides(self, tokens: Iterable[str]) -> bool:
        """Whether any of the tokens is hidden."""
        return not self._hidden.isdisjoint(tokens)

    def is_secret(self, tokens: Iterable[str]) -> bool:
        """Whether a number that comes from these tokens' sheets is kept from players."""
        return not self._reveal and not self._players.issuperset(tokens)

    def is_private(self, line: Line) -> bool:
        return (
            line.gm_only or self.hides((*line.about, *line.secret)) or self.is_secret(line.secret)
        )

    # What this reader may know

    def sees(self, token: str | None) -> bool:
        return self.gm or not self.is_hidden(token)

    def knows(self, tokens: Sequence[str]) -> bool:
        """Whether this reader may see a number that comes from these tokens' sheets."""
        return self.gm or not (self.is_secret(tokens) or self.hides(tokens))

    # Names

    def name(self, token: str) -> Text:
        if token not in self._names:
            self._names[token] = self._find_name(token)
        return self._names[token]

    def _find_name(self, token: str) -> Text:
        if wall := wall_name(token):
            return wall
        found, number = self._tokens.get(token), self._numbers.get(token)
        if found is None or self._conceals(token):
            return text("core.numbered", who=SOMEONE, number=number) if number else SOMEONE
        return literal(f"{found.name} #{number}" if number and found.name else found.name or token)

    def _conceals(self, token: str) -> bool:
        found = self._tokens.get(token)
        secret = found is not None and (found.hidden or found.concealed_name)
        return secret and not self.gm and token != self._own

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return numbers(self._snapshot.tokens, gm=self.gm)

    def gives_away_name(self, words: str, carrier: str | None) -> bool:
        """Whether `words`, such as "Moriarty's revolver", hold a carrier's concealed name."""
        if carrier is None or not self._conceals(carrier):
            return False
        parts = re.findall(r"[^\W\d_]{3,}", self._tokens[carrier].name.casefold())
        # Without its last letter a name is also found in another case: Anna, in "strzelba Anny".
        stems = tuple(part[: max(len(part) - 1, 3)] for part in parts)
        return any(word.startswith(stems) for word in re.findall(r"[^\W\d_]+", words.casefold()))

    def weapon(self, label: Text, carrier: str | None) -> Text:
        """Words a weapon's label. One that names its carrier is withheld from now on."""
        if label.key == _LITERAL and self.gives_away_name(str(label.values["words"]), carrier):
            self._withheld.add(str(label.values["words"]))
        elif ".weapon." in label.key and self.gives_away_name(_in_any_language(label), carrier):
            self._withheld_keys.add(label.key)
        return self.text(label)

    def text(self, message: Text) -> Text:
        """Puts this reader's names in place of token ids, and withholds weapons' secret names."""
        key, values = message.key, message.values
        if key == TOKEN:
            return self.name(str(values["id"]))
        if key in self._withheld_keys:
            return A_WEAPON
        if key == _LITERAL:
            return A_WEAPON if values["words"] in self._withheld else message
        worded: dict[str, Text | list[Text]] = {}
        for name, value in values.items():
            if type(value) is Text:
                worded[name] = self.weapon(value, _subject(message))
            elif type(value) is list:
                worded[name] = [self.text(part) for part in value]
        return text(key, **(values | worded)) if worded else message

    def with_names(self, model: M) -> M:
        """Puts names into every text that `model` holds, and removes nothing."""
        return model.but(**{key: self._within(value) for key, value in model})

    def _within(self, value: object) -> object:
        if isinstance(value, Text):
            return self.text(value)
        if isinstance(value, Model):
            return self.with_names(value)
        return tuple(map(self._within, value)) if isinstance(value, tuple) else value
