"""What must hold after every step, but for secrets."""

import re
from collections import Counter

from tests.evening.secrets import Secrets
from tests.evening.table import sheet_guns

RAW = re.compile(
    r"\b(sidearm|core|bridge|engine|cyberdark|faralchar)\.[a-z_]+|\{\w+(:\+)?\}"
    r"|\b(undefined|null|NaN)\b|\[object |Token0{5}"
)
#: How the module words an error that it did not expect, in the table's two languages.
UNEXPECTED = re.compile("went wrong|poszło nie tak|could not be read")
#: The bridge's errors that honest play can meet.
FAIR_ERRORS = {"busy", "need_walls"}
BAD_RULING = "core.error.ruling"
#: Every stock but the grenades'.
BULLETS = re.compile("stock:(?!Grenades).+")
MASSIVE = "faralchar.why.massive"
DOWN = {"unconscious", "dying", "dead"}


def victims(card):
    return [one for attack in (card or {}).get("attacks", []) for one in attack["victims"]]


def lost(cards, token):
    """Counts the hit points that the cards say a token lost, less those that it regained."""
    rows = (row for card in cards for row in victims(card) if row["token"] == token.id)
    return sum(row["lost"].get("hp", 0) - row["restored"] for row in rows)


def statuses(token):
    return {status.removeprefix("sidearm-") for status in token.statuses}


class Checks:
    def __init__(self, table):
        self.table, self.secrets = table, Secrets(table)
        self._hp = {name: token.hp for name, token in table.tokens.items()}
        self._things, self._ivo = self._count_things(), table.tokens["Ivo"].hp
        self._cast = len(table.tokens)
        self._logged, self._offered, self._areas = 0, {}, set()
        #: The tokens whose hand edits the GM was asked about, by action.
        self._reviewed_edits = {}
        #: Every outcome that has landed, by id.
        self.landed = {}

    def run(self):
        table = self.table
        looks = {seat: seat.js("evening.look()") for seat in table.seats}
        landed = self._read_the_wire()
        cards = {m["flags"]["sidearm"].get("outcome"): m for m in table.world.messages}
        cards.pop(None, None)  # A recap.
        self._nothing_is_raw(looks)
        self._nothing_is_stuck(looks)
        self._tokens_changed_as_told(landed)
        self._nothing_is_made_or_lost(landed)
        for outcome in landed:
            if outcome["kind"] == "act":
                self._cards_tell_the_damage(outcome)
        self._standing_cards_add_up(cards)
        self._marks_agree()
        self._pages_agree(looks, cards)
        self.secrets.check(looks)

    def _read_the_wire(self):
        """Returns the outcomes that have landed since the last check."""
        log, landed = self.table.wire.log[self._logged :], []
        self._logged += len(log)
        for step, message in log:
            for told in (message, *message.get("outcomes", [])):
                if told["type"] == "outcome":
                    self._offered[told["outcome"]] = told
            if message["type"] == "prompt" and message["action"].startswith("changed-"):
                self._reviewed_edits[message["action"]] = message["by"]
            if step == "acknowledge" and message["outcome"] not in self.landed:
                self.landed[message["outcome"]] = self._offered[message["outcome"]]
                landed.append(self.landed[message["outcome"]])
            if message["type"] == "error" and message["text"]["key"] != BAD_RULING:
                assert message["code"] in FAIR_ERRORS, f"{step}: {message}"
        return landed

    def _nothing_is_raw(self, looks):
        for seat, look in looks.items():
            assert not seat.errors, f"{seat.user.name}'s page: {seat.errors}"
            for text in look["texts"] + look["toasts"]:
                wrong = RAW.search(text) or UNEXPECTED.search(text)
                assert not wrong, f"{seat.user.name} reads: {text}"

    def _nothing_is_stuck(self, looks):
        table = self.table
        waiting = table.wire.unfinished
        assert all(one["type"] == "prompt" for one in waiting.values()), "An outcome is unwritten"
        assert looks[table.gm]["waiting"] == bool(waiting), "The GM is misled about what waits"
        for seat, look in looks.items():
            assert not look["busy"], f"{seat.user.name} has a window that is still busy"
            assert look["prompts"].keys() <= waiting.keys(), f"{seat.user.name} has a dead prompt"
        for name, seat in table.owners.items():
            theirs = [
                (action, [asked["question"]["kind"], asked["question"]["token"]])
                for action, prompt in waiting.items()
                for asked in prompt["questions"]
                if asked["public"] and asked["question"]["token"] == table.tokens[name].id
            ]
            assert looks[seat]["waiting"] == bool(theirs), f"{name}'s player is misled: {theirs}"
            for action, question in theirs:
                assert question in looks[seat]["prompts"].get(action, [question])

    def _tokens_changed_as_told(self, landed):
        table = self.table
        effects = [effect for outcome in landed for effect in outcome["effects"]]
        for name, token in table.tokens.items():
            told = table.edits.pop(token.id, 0) + _hp_change(effects, token)
            before, self._hp[name] = self._hp[name], token.hp
            found = f"{name} had {before}, was told {told:+}, and has {self._hp[name]}"
            assert self._hp[name] == before + told, found
        for area in (effect for effect in effects if effect["kind"] == "area"):
            (self._areas.add if area["shape"] else self._areas.discard)(area["area"])
        assert len(table.scene.areas) == len(self._areas), "The map has other areas than told"

    def _nothing_is_made_or_lost(self, landed):
        table, expected = self.table, self._things
        expected.update(table.made)
        table.made.clear()
        expected["bullets"] += sum(
            effect["delta"]
            for outcome in landed
            for effect in outcome["effects"]
            if BULLETS.fullmatch(effect.get("resource", ""))
        )
        self._things = found = self._count_things()
        assert found <= expected, f"Made: {found - expected}"
        # A deleted token takes its things with it.
        deleted, self._cast = self._cast > len(table.tokens), len(table.tokens)
        assert found == expected or deleted, f"Lost: {expected - found}"

    def _cards_tell_the_damage(self, outcome):
        """Players know what their own tokens lost or regained, and what befell a foe in sight."""
        for name, token in self.table.tokens.items():
            taken, where = -_hp_change(outcome["effects"], token), f"{name}, {outcome['outcome']}"
            if name in self.table.owners:
                assert lost([outcome["card"]], token) == taken, where
            elif taken and not token.data.get("hidden"):
                assert token.id in [row["token"] for row in victims(outcome["card"])], where

    def _count_things(self):
        """Counts guns by type, and bullets. Grenades are left out: a stack may join another."""
        counted = Counter()
        for token in self.table.tokens.values():
            counted.update(sheet_guns(token).values())
            for item in token.actor.data.get("items", []):
                quantity = item["system"]["quantity"]
                assert quantity >= 0, f"{token.name} has {item}"
                if gun := item.get("flags", {}).get("sidearm", {}).get("gun"):
                    counted[gun["type"]] += quantity
                elif item["name"] == "Bullets":
                    counted["bullets"] += quantity
        del counted["grenade"]
        return counted

    def _standing_cards_add_up(self, cards):
        """Whatever was undone or corrected, the cards that still count give Ivo's hit points."""
        standing = [
            posted["card"]
            for posted in (message["flags"]["sidearm"] for message in cards.values())
            if posted["kind"] == "act" and posted.get("state") not in ("undone", "void")
        ]
        ivo = self.table.tokens["Ivo"]
        assert ivo.hp == self._ivo - lost(standing, ivo), "Ivo's cards do not add up"

    def _marks_agree(self):
        table = self.table
        combatants = table.combat.data["combatants"] if table.combat.exists else []
        defeated = {one["tokenId"] for one in combatants if one.get("defeated")}
        # What follows from an edit may still await the GM's review, or have been cancelled in it.
        excused = {by for action, by in self._reviewed_edits.items() if action not in self.landed}
        # Undoing such a card keeps the edit, and takes back only what followed from it.
        undone = {action for outcome in self.landed.values() for action in outcome["undoes"]}
        excused |= {self.landed[one]["by"] for one in undone if one.startswith("changed-")}
        # Massive damage kills with hit points left.
        rows = (row for outcome in self.landed.values() for row in victims(outcome["card"]))
        excused |= {row["token"] for row in rows if (row["reason"] or {}).get("key") == MASSIVE}
        for name, token in table.tokens.items():
            marks, hp = statuses(token), self._hp[name]
            if token.id in excused:
                continue
            if hp > 0:
                assert not marks & DOWN, f"{name} is {marks} at {hp} hit points"
                assert token.id not in defeated, f"{name} is defeated at {hp} hit points"
            elif hp < 0:
                assert marks & DOWN, f"{name} is not down at {hp} hit points"

    def _pages_agree(self, looks, cards):
        table = self.table
        told = {id for id, outcome in self.landed.items() if outcome["gm_card"]}
        assert cards.keys() == told, "Each outcome has one card"
        for id, message in cards.items():
            posted, on_gms = message["flags"]["sidearm"], looks[table.gm]["cards"][id]
            rows = [[row["token"], row["result"]] for row in victims(posted["card"])]
            for seat in table.players:
                shown = looks[seat]["cards"].get(id)
                assert bool(shown) == (not message["whisper"]), f"{seat.user.name}, card {id}"
                if shown:
                    assert shown["badge"] == on_gms["badge"], f"Card {id} has two badges"
                if shown and not (shown["unfolded"] or on_gms["unfolded"]):
                    assert sorted(row[:2] for row in shown["rows"]) == sorted(rows), f"Card {id}"
                    # In place of a void action's rows, the GM reads why it is void.
                    for row in shown["rows"] if shown["badge"] != "void" else []:
                        assert _among(row, on_gms["rows"]), f"Card {id}: {shown}, but {on_gms}"
        seat = table.luck.choice(table.seats)
        shown, fresh = seat.js("evening.barAndPreview()")
        assert shown == fresh, f"{seat.user.name}'s action bar is out of date"


def _hp_change(effects, token):
    ours = (e for e in effects if e["kind"] == "resource" and e["token"] == token.id)
    return sum(effect["delta"] for effect in ours if effect["resource"] == "hp")


def _among(row, rows):
    """Damage that the GM typed for a foe shows on the GM's card alone."""
    return row in rows or (row[2] == 0 and row[:2] in [other[:2] for other in rows])
