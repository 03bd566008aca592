"""What each reader may know."""

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic_core import to_jsonable_python

from bridge.i18n.render import render
from bridge.secrets.audience import Audience
from rules import Action, Refusal, Snapshot, preview
from rules.core.outcome.questions import Question
from rules.core.outcome.trace import Line, Roll
from rules.core.scene.effects import StoreFact
from rules.core.text import literal, text, token_name
from rules.engine.preview.choices import Lingering, Preview
from tests.bridge.table import shot, staged

TOKENS = {
    "hero": {"name": "Hero", "player": True},
    "sneak": {"name": "Sneak", "player": True, "hidden": True},
    "foe": {"name": "Foe"},
    "masked": {"name": "Baron", "concealed_name": True},
    "lurker": {"name": "Lurker", "hidden": True},
}
SCENE = Snapshot(
    grid={"distance": 2},
    tokens=[{"id": key, "x": 0, "y": 0, "sheet": {}, **token} for key, token in TOKENS.items()],
)
GM, PLAYERS = Audience(SCENE, gm=True), Audience(SCENE, gm=False)
TRUSTED = Audience(SCENE, gm=False, reveal=True)
TITLE = literal("A shot")
ROLL = Roll(label="a", sides=20, faces=(7,), counted=(True,), tally="sum", bonus=4, total=11)


def line(**rest):
    return Line(**{"kind": "note", "rule": "C1", "text": literal("words")} | rest)


def question(token, **rest):
    fields = {"key": "k", "kind": "dive", "rule": "F1", "text": token_name(token), "token": token}
    return Question(**fields | rest)


@pytest.mark.parametrize(
    ("token", "for_gm", "for_players"),
    [
        ("hero", "Hero", "Hero"),
        ("foe", "Foe", "Foe"),
        ("masked", "Baron", "Someone"),
        ("lurker", "Lurker", "Someone"),
        ("sneak", "Sneak", "Someone"),
        ("deleted", "Someone", "Someone"),
    ],
)
def test_a_name(token, for_gm, for_players):
    assert render(GM.text(token_name(token))) == for_gm
    assert render(PLAYERS.text(token_name(token))) == for_players
    assert render(TRUSTED.text(token_name(token))) == for_players


def test_names_are_found_in_lists_and_nested_texts():
    inner = text("core.title.move", who=[token_name("hero"), token_name("masked")])
    assert render(PLAYERS.text(text("core.undone", what=inner))) == "Undone: Hero, Someone moves"


def test_a_player_knows_their_own_hidden_token_and_cannot_claim_a_foe():
    assert render(Audience(SCENE, gm=False, own="sneak").text(token_name("sneak"))) == "Sneak"
    assert render(Audience(SCENE, gm=False, own="lurker").text(token_name("lurker"))) == "Someone"


@pytest.mark.parametrize(
    ("marks", "players_see", "trusted_see"),
    [
        ({}, True, True),
        ({"about": ["foe", "masked"]}, True, True),
        ({"about": ["hero", "lurker"]}, False, False),
        ({"gm_only": True}, False, False),
        ({"secret": ["hero"]}, True, True),
        ({"secret": ["foe"]}, False, True),
        ({"secret": ["hero", "foe"]}, False, True),
        ({"secret": ["deleted"]}, False, True),
    ],
)
def test_a_line(marks, players_see, trusted_see):
    trace = [line(**marks)]
    assert len(PLAYERS.card(TITLE, trace).lines) == players_see
    assert len(TRUSTED.card(TITLE, trace).lines) == trusted_see
    assert [shown.private for shown in GM.card(TITLE, trace).lines] == [not players_see]


@pytest.mark.parametrize(
    ("reader", "whose", "bonus", "total"),
    [
        (PLAYERS, "foe", None, None),
        (PLAYERS, "hero", 4, 11),
        (TRUSTED, "foe", 4, 11),
        (GM, "foe", 4, 11),
    ],
)
def test_a_foes_roll_shows_its_faces_and_not_its_bonus(reader, whose, bonus, total):
    roll = reader.card(TITLE, [line(kind="roll", roll=ROLL, bonus_secret=[whose])]).lines[0].roll
    assert (roll.faces, roll.bonus, roll.total) == ((7,), bonus, total)


def test_a_ruling_on_a_hidden_token_does_not_mark_the_players_card():
    hushed, plain = [line(), line(kind="ruling", about=["lurker"])], [line(kind="ruling")]
    assert (GM.card(TITLE, hushed).ruled, PLAYERS.card(TITLE, hushed).ruled) == (True, False)
    assert PLAYERS.card(TITLE, plain).ruled


@pytest.mark.parametrize(
    "private",
    [
        question("foe"),
        question("sneak"),
        question("hero", gm_only=True),
        question("hero", text=token_name("lurker")),
        question("hero").model_copy(update={"token": None}),
    ],
)
def test_a_question_that_only_the_gm_is_asked(private):
    assert PLAYERS.question(private) is None
    assert GM.question(private).key == "k"


def test_a_player_is_asked_without_the_concealed_name():
    assert render(PLAYERS.question(question("hero", text=token_name("masked"))).text) == "Someone"


def test_only_the_gm_is_offered_the_waiver():
    refusal = Refusal(rule="C4", text=token_name("masked"), waiver="waive:x")
    assert (render(GM.refusal(refusal).text), GM.refusal(refusal).waiver) == ("Baron", "waive:x")
    assert (render(PLAYERS.refusal(refusal).text), PLAYERS.refusal(refusal).waiver) == (
        "Someone",
        None,
    )


def test_a_stored_label_has_no_concealed_name():
    fact = StoreFact(token="hero", key="k", value="1", before=None, label=token_name("masked"))
    assert render(PLAYERS.effects([fact])[0].label) == "Someone"


def test_what_lingers_on_a_hidden_token_is_the_gms():
    lingering = [Lingering(token=key, label=TITLE, stalled=False) for key in ("foe", "lurker")]
    assert [e.token for e in PLAYERS.preview(Preview(lingering=lingering)).lingering] == ["foe"]
    assert len(GM.preview(Preview(lingering=lingering)).lingering) == 2


some_tokens = st.lists(st.sampled_from(list(TOKENS)), max_size=3)
texts = st.recursive(
    st.sampled_from(list(TOKENS)).map(token_name),
    lambda inner: (inner | st.lists(inner, max_size=3)).map(lambda v: text("core.undone", what=v)),
    max_leaves=5,
)
lines = st.builds(line, text=texts, about=some_tokens, secret=some_tokens, gm_only=st.booleans())


@settings(max_examples=100)
@given(texts, st.lists(lines, max_size=5), st.sampled_from([PLAYERS, TRUSTED]))
def test_no_card_for_players_holds_a_secret_name_or_any_id(title, trace, reader):
    sent = reader.card(title, trace).model_dump_json()
    assert [word for word in ("Baron", "Lurker", "Sneak", *TOKENS) if word in sent] == []


def previewed(scenario, action, **reader):
    audience = Audience(scenario.snapshot, **reader)
    action = Action(**action, from_player=not reader["gm"])
    return audience.preview(preview(audience.scene(), action, scenario.settings))


@pytest.mark.parametrize("ruleset", ["cyberdark", "faralchar"])
class TestPreview:
    def test_odds_against_a_foe_are_the_gms_unless_revealed(self, ruleset):
        def odds(**reader):
            return previewed(staged(ruleset), shot(), **reader).modes[0].prospect.odds

        whole, blind = odds(gm=True), odds(gm=False)
        assert 0 < whole.hit < 1
        assert odds(gm=False, reveal=True) == whole
        assert (blind.hit, blind.drop, blind.damage, blind.mean) == (None,) * 4
        assert (blind.check, blind.jam, blind.rounds) == (whole.check, whole.jam, whole.rounds)

    def test_a_foes_numbers_change_nothing_that_a_player_sees(self, ruleset):
        tough = {"hp": 3} | ({"armor": 3} if ruleset == "cyberdark" else {"ac": 25, "dr": 10})
        plain, other = staged(ruleset), staged(ruleset, guard=tough)
        assert previewed(plain, shot(), gm=False) == previewed(other, shot(), gm=False)
        assert previewed(plain, shot(), gm=True) != previewed(other, shot(), gm=True)

    def test_a_hidden_token_changes_nothing_that_a_player_sees(self, ruleset):
        throw = shot(target=None, weapon="grenade", options={"at": [7.5, 0.5]})
        inside = staged(ruleset, thug={"hidden": True, "at": [7, 0]})
        away = staged(ruleset, thug={"hidden": True, "at": [70, 0]})
        seen = [previewed(scene, throw, gm=False, reveal=True) for scene in (inside, away)]
        assert seen[0] == seen[1]
        assert "thug" in previewed(inside, throw, gm=True).modes[0].prospect.targets

    def test_the_gms_fields_and_questions_are_left_out(self, ruleset):
        scenario = staged(ruleset)
        scenario.snapshot.tokens[0].sheet.pop("firearms" if ruleset == "cyberdark" else "bab")
        for gm in (True, False):
            shown = previewed(scenario, shot(), gm=gm)
            assert any(field.gm_only for field in shown.modes[0].mode.fields) == gm
            assert any(entry.offer.gm_only for entry in shown.offers) == gm
            assert bool(shown.modes[0].prospect.missing) == gm


async def test_an_error_names_a_concealed_token_to_the_gm_alone(table):
    table.edit("guard", concealed_name=True, sheet=table.token("guard").sheet | {"armor": "thick"})
    request = {"snapshot": table.snapshot, "action": shot(), "settings": table.settings}
    frame = {"type": "act", "id": 10**6, **to_jsonable_python(request)}
    await table.client.socket.send(msgpack.packb(frame))
    failure = await table.client.pushed.get()
    assert ("Guard" in render(failure.gm_text), "Someone" in render(failure.text)) == (True, True)
    assert "Guard" not in render(failure.text) + failure.message
