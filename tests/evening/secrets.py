"""Looks for the GM's secrets in all that Sidearm has sent or shown to the players."""

import json
import re

from tests.evening.table import CONCEALED, FOES_AC, HIDDEN, SECRET_HP

PLANS = ("core.tactics.", "bridge.plan.")


def parts(value):
    """Every dictionary within a JSON value."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from parts(part)


class Secrets:
    def __init__(self, table):
        self.table = table
        self._read = {seat: len(table.world.sent_to(seat.user)) for seat in table.players}
        self._foes = {t.id for name, t in table.tokens.items() if name not in table.owners}

    def check(self, looks):
        for seat in self.table.players:
            frames = self.table.world.sent_to(seat.user)[self._read[seat] :]
            self._read[seat] += len(frames)
            for frame in map(json.loads, frames):
                self._check_frame(frame)
            for text in looks[seat]["texts"] + looks[seat]["toasts"]:
                numbers = [int(n) for n in re.findall(r"\d+", text) if int(n) in SECRET_HP]
                assert not (numbers or HIDDEN in text or CONCEALED in text), f"Shown: {text}"

    def _check_frame(self, frame):
        if frame["kind"] == "emit":
            self._check(frame["payload"], names_tokens=False)
        elif frame["kind"] == "write" and frame["type"] != "Setting":
            # Foundry gives every page every token, so facts may be stored under a hidden one's id.
            is_card = frame["type"] == "ChatMessage"
            for entry in frame["entries"]:
                ours = {key: part for key, part in entry.items() if key != "system"}
                self._check(ours, names_tokens=not is_card)

    def _check(self, sent, *, names_tokens):
        text = json.dumps(sent, ensure_ascii=False)
        for secret in (HIDDEN, CONCEALED, *[self.table.tokens[HIDDEN].id] * (not names_tokens)):
            place = text.find(secret)
            assert place < 0, f"Players were sent: {text[max(place - 400, 0) : place + 200]}"
        for part in parts(sent):
            numbers = [value for value in part.values() if type(value) is int]
            assert not any(n in SECRET_HP for n in numbers), f"A foe's hit points: {part}"
            assert not str(part.get("key")).startswith(PLANS), f"A plan's words: {part}"
            assert part.get("ac") != FOES_AC, f"A foe's AC: {part}"
            if "dropped" in part and part["token"] in self._foes:
                assert part["lost"] is part["taken"] is None, f"What a foe lost: {part}"
                assert part["restored"] is None, f"What a foe regained: {part}"
