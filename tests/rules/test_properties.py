"""What holds for every gunfight, in both rulesets."""

import os
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bridge.i18n.render import render
from bridge.scenarios import Playthrough, build_scenario, play, record, report, to_toml
from bridge.scenarios.reading import parse
from rules import Outcome, Refusal, Rulings, apply, resolve, undo
from tests.rules.gunfights import gunfights

both = pytest.mark.parametrize("ruleset", ["cyberdark", "faralchar"])
#: GUNFIGHTS=500 searches further.
quickly = settings(max_examples=int(os.environ.get("GUNFIGHTS", 20)))


def each_step(file):
    """Each step as played, with the playthrough just after it."""
    playthrough = Playthrough(build_scenario(file))
    for played in playthrough.remaining():
        yield played, playthrough


def outcomes(file):
    return ((p, game) for p, game in each_step(file) if isinstance(p.result, Outcome))


def rolls(result):
    return {line.roll.label: line.roll for line in getattr(result, "trace", ()) if line.roll}


def again(played, game, rulings=None, dice=None):
    dice = dice or game.scenario.dice(played.number)
    return resolve(
        played.before, played.action, game.scenario.settings, dice, rulings or played.rulings
    )


@both
@quickly
@given(data=st.data())
def test_the_same_inputs_give_the_same_outcome(ruleset, data):
    for played, game in each_step(data.draw(gunfights(ruleset))):
        untouched = played.before.model_dump()
        assert again(played, game) == played.result
        assert played.before.model_dump() == untouched


@both
@quickly
@given(data=st.data())
def test_leaving_out_the_levers_changes_nothing_else(ruleset, data):
    for played, game in outcomes(data.draw(gunfights(ruleset))):
        setup = (game.scenario.settings, game.scenario.dice(played.number), played.rulings)
        quick = resolve(played.before, played.action, *setup, levers=False)
        assert quick == played.result.model_copy(update={"levers": ()})


def overrule(lever, tokens):
    match lever.kind:
        case "flag":
            return not lever.value
        case "number":
            return lever.value + 1
        case "choice":
            return next(choice.value for choice in lever.choices if choice.value != lever.value)
        case "point":
            return [lever.value[0] + 1, lever.value[1]]
        case "tokens":
            return lever.value[1:] if lever.value else [tokens[0].id]
    return [lever.value[0] % lever.sides + 1]


@both
@quickly
@given(data=st.data())
def test_a_ruling_leaves_unrelated_dice_alone(ruleset, data):
    for played, game in outcomes(data.draw(gunfights(ruleset))):
        first = rolls(played.result)
        for lever in played.result.levers:
            calls = {lever.key: overrule(lever, played.before.tokens)}
            ruled = again(played, game, Rulings(answers=played.rulings.answers, calls=calls))
            for label, roll in rolls(ruled).items():
                if label in first and lever.key != f"{label}:faces":
                    shared = min(len(roll.faces), len(first[label].faces))
                    assert roll.faces[:shared] == first[label].faces[:shared], (lever.key, label)


@both
@quickly
@given(data=st.data())
def test_reversing_the_effects_restores_the_state(ruleset, data):
    done, opening = [], None
    for played, game in outcomes(data.draw(gunfights(ruleset))):
        reversal = undo(game.snapshot, game.scenario.settings, [played.result])
        assert apply(game.snapshot, reversal.effects) == played.before
        done.append(played.result)
        opening = opening or played.before
    restored = apply(game.snapshot, undo(game.snapshot, game.scenario.settings, done).effects)
    kept = {"facts": True, "tokens": {"__all__": {"sheet", "statuses", "facts"}}}
    assert restored.model_dump(include=kept) == opening.model_dump(include=kept)


def counts(game):
    """Everything that is spent: bullets by weapon, and Chances."""
    return {
        (token, name): count
        for token, state in report(game)["tokens"].items()
        for name, count in [("chances", state.get("chances"))]
        + [(weapon, fields.get("rounds")) for weapon, fields in state["weapons"].items()]
        if count is not None
    }


@both
@quickly
@given(data=st.data())
def test_rounds_are_never_negative_or_made_from_nothing(ruleset, data):
    file = data.draw(gunfights(ruleset))
    full = before = counts(Playthrough(build_scenario(file)))
    assert full
    for played, game in each_step(file):
        now, action = counts(game), played.action
        for key, count in now.items():
            reloaded = action.do == "reload" and key == (action.by, action.options["weapon"])
            assert 0 <= count <= (full if reloaded else before)[key], key
        before = now


class NoRolling:
    def faces(self, label, sides, count):
        raise AssertionError(f"{label} was rolled")


@both
@quickly
@given(data=st.data())
def test_a_refusal_rolls_and_changes_nothing(ruleset, data):
    file = data.draw(gunfights(ruleset))
    game = play(build_scenario(file))
    refused = [played for played in game.steps if isinstance(played.result, Refusal)]
    for played in refused:
        assert again(played, game, dice=NoRolling()) == played.result
    numbers = {played.number for played in refused}
    rest = [scripted(file, played) for played in game.steps if played.number not in numbers]
    assert play(build_scenario(file | {"steps": rest})).snapshot == game.snapshot


def scripted(file, played, flip=False):
    """The step with its dice listed. In a mirror, clockwise (G6) is the other way round."""
    dice = {}
    for label, roll in rolls(played.result).items():
        flipped = flip and label.endswith("scatter")
        faces = [(1 - face) % 8 + 1 if flipped else face for face in roll.faces]
        dice.setdefault(f"d{roll.sides}", []).extend(faces)
    return file["steps"][played.number - 1] | {"id": played.action.id, "dice": dice}


@both
@quickly
@given(data=st.data(), mirror=st.booleans(), shift=st.tuples(*[st.integers(-500, 500)] * 2))
def test_mirroring_or_shifting_the_map_changes_no_result(ruleset, data, mirror, shift):
    # A token two squares wide has no middle square, and either choice has a mirror image.
    file = data.draw(gunfights(ruleset, spans=(1, 1, 1, 3)))
    spans = {name: token["span"] for name, token in file["tokens"].items()}

    def moved(at, span=1):
        return [(-at[0] - span if mirror else at[0]) + shift[0], at[1] + shift[1]]

    def moved_step(step):
        places = {"at": 1, "to": spans[step["by"]]}
        answers = step.get("answers", {})
        return step | {
            **{key: moved(step[key], span) for key, span in places.items() if key in step},
            "answers": {key: yes is True or moved(yes) for key, yes in answers.items()},
        }

    def moved_tokens(tokens):
        return {name: t | {"at": moved(t["at"], spans[name])} for name, t in tokens.items()}

    game = play(build_scenario(file))
    image = file | {
        "tokens": moved_tokens(file["tokens"]),
        "walls": [[*moved(wall[:2], 0), *moved(wall[2:4], 0), wall[4]] for wall in file["walls"]],
        "steps": [moved_step(scripted(file, played, mirror)) for played in game.steps],
    }
    result = report(game)
    assert report(play(build_scenario(image))) == {
        "tokens": moved_tokens(result["tokens"]),
        "areas": [area | {"at": moved(area["at"])} for area in result["areas"]],
        "walls": result["walls"],
        "refused": result["refused"],
    }


@both
@quickly
@given(data=st.data())
def test_a_step_written_out_as_a_scenario_plays_to_the_same_result(ruleset, data):
    game = play(build_scenario(data.draw(gunfights(ruleset))))
    for played in game.steps[-4:]:
        dice = game.scenario.dice(played.number)
        written = record(played.before, played.action, game.scenario.settings, dice, played.rulings)
        (replayed,) = play(build_scenario(parse(to_toml(written).encode()))).steps
        assert replayed.result == played.result


@both
@quickly
@given(data=st.data())
def test_every_line_names_its_rule_and_has_words_in_every_language(ruleset, data):
    for played, _ in each_step(data.draw(gunfights(ruleset))):
        trace = getattr(played.result, "trace", ())
        assert all(line.rule for line in trace if line.kind in ("modifier", "roll"))
        messages = [line.text for line in (*trace, *played.asked, played.refusal) if line]
        messages += [lever.label for lever in getattr(played.result, "levers", ())]
        for language in ("en", "pl", "pt-BR"):
            for message in messages:
                assert not re.search(
                    r"\{|\b(core|cyberdark|faralchar)\.", render(message, language)
                )
