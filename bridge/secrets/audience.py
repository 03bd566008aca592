"""The filter that every reply passes through: it removes secrets, and turns token ids into names.

`reader.py` says what counts as a secret, and `card_filter.py` applies that to cards.
"""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from bridge.protocol.cards import Card
from bridge.secrets.card_filter import filtered_card
from bridge.secrets.reader import Reader
from rules import Outcome, Preview, Questions, Refusal, Snapshot
from rules.core.attacks import Attack
from rules.core.outcome.questions import Question
from rules.core.outcome.trace import Line
from rules.core.scene.effects import Effect
from rules.core.text import Text
from rules.core.verbs import Mode, Offer
from rules.engine.preview.choices import Prospect, total_of

Way = TypeVar("Way", Mode, Offer)
_TARGET_ODDS = dict.fromkeys(("hit", "drop", "damage", "mean", "healing"))


class Audience(Reader):
    # Outcomes

    def card(self, title: Text, trace: Sequence[Line], attacks: Sequence[Attack] = ()) -> Card:
        """Makes this reader's card. Send players none without lines: its title may be secret."""
        return filtered_card(self, title, trace, attacks)

    def result_card(self, result: Outcome | Questions) -> Card:
        attacks = result.attacks if isinstance(result, Outcome) else ()
        return self.card(result.title, result.trace, attacks)

    def effects(self, effects: Iterable[Effect]) -> tuple[Effect, ...]:
        """Words the facts' labels. Use the players' audience: every client can read a label."""
        return tuple(
            each.but(label=self.text(each.label)) if each.kind == "fact" and each.label else each
            for each in effects
        )

    # Questions and refusals

    def question(self, question: Question) -> Question | None:
        """Words a question, or gives None if this audience may not be asked it."""
        if not self.gm:
            token = question.token or ""
            about = (token, *question.text.tokens())
            if question.gm_only or not self.is_players(token) or self.hides(about):
                return None
        return self.with_names(question)

    def refusal(self, refusal: Refusal) -> Refusal:
        waiver = refusal.waiver if self.gm else None
        return Refusal(rule=refusal.rule, text=self.text(refusal.text), waiver=waiver)

    # Previews

    def scene(self) -> Snapshot:
        """Gives the scene as this reader sees it, so that no preview betrays a hidden token."""
        seen = tuple(token for token in self._snapshot.tokens if self.sees(token.id))
        return self._snapshot.but(tokens=seen)

    def preview(self, preview: Preview) -> Preview:
        if self.gm:
            return self.with_names(preview)
        modes = tuple(
            entry.but(mode=_public(entry.mode), prospect=self._prospect(entry.prospect))
            for entry in preview.modes
        )
        offers = tuple(
            entry.but(offer=_public(entry.offer), prospect=self._prospect(entry.prospect))
            for entry in preview.offers
            if not entry.offer.gm_only
        )
        lingering = tuple(
            entry
            for entry in preview.lingering
            if not self.hides((entry.token, *entry.label.tokens()))
        )
        return self.with_names(preview.but(modes=modes, offers=offers, lingering=lingering))

    def _prospect(self, prospect: Prospect) -> Prospect:
        odds, main = prospect.odds, prospect.targets[:1]
        if odds and prospect.wall:  # Anyone may see the chance of breaking it, but not its figures.
            odds = odds.but(damage=None, mean=None) if not self._reveal else odds
        elif odds and (not main or self.is_hidden(main[0]) or self.is_secret(main)):
            odds = odds.but(**_TARGET_ODDS)
        trace = tuple(line for line in prospect.trace if not self.is_private(line))
        return prospect.but(
            refusal=prospect.refusal and self.refusal(prospect.refusal),
            missing=tuple(filter(self.question, prospect.missing)),
            trace=trace,
            total=None if prospect.total is None else total_of(trace),
            targets=tuple(token for token in prospect.targets if not self.is_hidden(token)),
            odds=odds,
        )


def _public(way: Way) -> Way:
    return way.but(fields=tuple(f for f in way.fields if not f.gm_only))
