"""The one place where secrets are removed, and token ids become names, for each reader."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from bridge.protocol.cards import Card, CardLine, CardRoll
from rules import Preview, Refusal, Snapshot
from rules.core.effects import Effect, StoreFact
from rules.core.model import Model
from rules.core.questions import Question
from rules.core.text import TOKEN, Text, literal, text
from rules.core.trace import Line, Roll
from rules.core.verbs import Mode, Offer
from rules.engine.preview import Prospect, total_of

M = TypeVar("M", bound=Model)
Way = TypeVar("Way", Mode, Offer)
SOMEONE = text("core.someone")
_TARGET_ODDS = dict.fromkeys(("hit", "drop", "damage", "mean"))


class Audience:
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
        self._own = own if own and self._is_players(own) else None
        self._unseen = {token.id for token in snapshot.tokens if token.hidden} - {self._own}
        self._names: dict[str, Text] = {}

    # What players may know

    def _is_players(self, token: str) -> bool:
        return token in self._tokens and self._tokens[token].player

    def _hidden(self, token: str) -> bool:
        return token in self._unseen

    def _secret(self, tokens: Iterable[str]) -> bool:
        return not self._reveal and not all(map(self._is_players, tokens))

    def _private(self, line: Line) -> bool:
        unseen = not self._unseen.isdisjoint(line.about)
        return line.gm_only or unseen or (bool(line.secret) and self._secret(line.secret))

    def _name(self, token: str) -> Text:
        found = self._tokens.get(token)
        if found is None:
            return SOMEONE
        if not self.gm and token != self._own and (found.hidden or found.concealed_name):
            return SOMEONE
        return literal(found.name or token)

    # Words

    def text(self, message: Text) -> Text:
        if not message.values:
            return message
        if message.key == TOKEN:
            token = str(message.values["id"])
            if token not in self._names:
                self._names[token] = self._name(token)
            return self._names[token]
        named: dict[str, Text | list[Text]] = {}
        for key, value in message.values.items():
            if type(value) is Text:
                if (worded := self.text(value)) is not value:
                    named[key] = worded
            elif type(value) is list:
                named[key] = [self.text(part) for part in value]
        return text(message.key, **message.values | named) if named else message

    def with_names(self, model: M) -> M:
        """`model` with names in every text that it holds. Nothing is removed."""
        return model.model_copy(update={key: self._within(value) for key, value in model})

    def _within(self, value: object) -> object:
        if isinstance(value, Text):
            return self.text(value)
        if isinstance(value, Model):
            return self.with_names(value)
        return tuple(map(self._within, value)) if isinstance(value, tuple) else value

    # Cards

    def card(self, title: Text, trace: Sequence[Line]) -> Card:
        """It may have no lines: players then get no card at all, since a title tells tales too."""
        lines = []
        for line in trace:
            private = self._private(line)
            if self.gm or not private:
                lines.append(
                    CardLine(
                        kind=line.kind,
                        rule=line.rule,
                        text=self.text(line.text),
                        value=line.value,
                        roll=line.roll and self._roll(line.roll, line.bonus_secret),
                        tone=line.tone,
                        private=private,
                    )
                )
        ruled = any(line.kind == "ruling" for line in lines)
        return Card(title=self.text(title), lines=tuple(lines), ruled=ruled)

    def _roll(self, roll: Roll, bonus_secret: Sequence[str]) -> CardRoll:
        shown = self.gm or not self._secret(bonus_secret)
        return CardRoll(
            sides=roll.sides,
            faces=roll.faces,
            counted=roll.counted,
            tally=roll.tally,
            bonus=roll.bonus if shown else None,
            total=roll.total if shown else None,
        )

    def effects(self, effects: Iterable[Effect]) -> tuple[Effect, ...]:
        """A fact's label is stored where every client can read it, so word it for players."""
        return tuple(
            e.model_copy(update={"label": self.text(e.label)})
            if type(e) is StoreFact and e.label
            else e
            for e in effects
        )

    # Questions and refusals

    def question(self, question: Question) -> Question | None:
        """None if this audience may not be asked it."""
        if not self.gm:
            token = question.token or ""
            about = (token, *question.text.tokens())
            if question.gm_only or not self._is_players(token) or any(map(self._hidden, about)):
                return None
        return self.with_names(question)

    def refusal(self, refusal: Refusal) -> Refusal:
        waiver = refusal.waiver if self.gm else None
        return Refusal(rule=refusal.rule, text=self.text(refusal.text), waiver=waiver)

    # Previews

    def scene(self) -> Snapshot:
        """What to plan a preview on, so that no modifier or odds can betray a hidden token."""
        if self.gm:
            return self._snapshot
        seen = tuple(token for token in self._snapshot.tokens if not self._hidden(token.id))
        return self._snapshot.model_copy(update={"tokens": seen})

    def preview(self, preview: Preview) -> Preview:
        if self.gm:
            return self.with_names(preview)
        modes = tuple(
            entry.model_copy(
                update={"mode": _public(entry.mode), "prospect": self._prospect(entry.prospect)}
            )
            for entry in preview.modes
        )
        offers = tuple(
            entry.model_copy(
                update={"offer": _public(entry.offer), "prospect": self._prospect(entry.prospect)}
            )
            for entry in preview.offers
            if not entry.offer.gm_only
        )
        lingering = tuple(
            entry
            for entry in preview.lingering
            if not any(map(self._hidden, (entry.token, *entry.label.tokens())))
        )
        kept = {"modes": modes, "offers": offers, "lingering": lingering}
        return self.with_names(preview.model_copy(update=kept))

    def _prospect(self, prospect: Prospect) -> Prospect:
        odds, main = prospect.odds, prospect.targets[:1]
        if odds and (not main or self._hidden(main[0]) or self._secret(main)):
            odds = odds.model_copy(update=_TARGET_ODDS)
        trace = tuple(line for line in prospect.trace if not self._private(line))
        return prospect.model_copy(
            update={
                "refusal": prospect.refusal and self.refusal(prospect.refusal),
                "missing": tuple(filter(self.question, prospect.missing)),
                "trace": trace,
                "total": None if prospect.total is None else total_of(trace),
                "targets": tuple(token for token in prospect.targets if not self._hidden(token)),
                "odds": odds,
            }
        )


def _public(way: Way) -> Way:
    return way.model_copy(update={"fields": tuple(f for f in way.fields if not f.gm_only)})
