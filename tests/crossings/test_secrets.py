"""A token is hidden, or its name concealed: what players are sent does not depend on its secrets.

Each sample is played twice, with another name, place or numbers for one token. Players must be sent
the same both times, for as long as the same has happened in their sight.
"""

import pytest

from bridge.secrets.audience import Audience
from rules import Action, Outcome, preview
from rules.core.facts import FactKey
from tests.crossings.samples import SAMPLES, SHOOT, SHOT
from tests.crossings.steps import CAST, SHEETS
from tests.crossings.table import Table

OTHER_NUMBERS = {
    "cyberdark": {"armor": 2, "dodge": 9, "concentration": 3, "athletics": 5, "firearms": 10},
    "faralchar": {"ac": 12, "dr": 3, "reflex": -2, "fortitude": 1, "attack_bonus": 13},
}


def sent(played, scene=None):
    """Lists all that players get of one action: its prompts, and its card or refusal."""
    scene, result = scene or played.before, played.result
    # The GM may let players see their foes' numbers, and that must show no hidden token's.
    players = Audience(scene, gm=False, reveal=any(token.hidden for token in scene.tokens))
    prompts = [
        (players.result_card(prompt), asked)
        for prompt in played.prompts
        if (asked := [*filter(None, map(players.question, prompt.questions))])
    ]
    if not isinstance(result, Outcome):
        return prompts, played.action.from_player and players.refusal(result)
    card = players.result_card(result)
    facts = [effect for effect in players.effects(result.effects) if effect.kind == "fact"]
    labels = [fact.label for fact in facts if fact.label and not players.is_hidden(fact.token)]
    return prompts, card if card.lines else None, labels


def flags(played, but=None):
    """Gives the facts that an action stores on the scene, where every browser can read them."""
    effects = getattr(played.result, "effects", ())
    facts = {e.key: e.value for e in effects if e.kind == "fact" and e.token is None}
    return {key: value for key, value in facts.items() if FactKey.on_scene(key).token != but}


def fate(played, token):
    """Gives what befell the token itself. Its own facts may record that, as its statuses do."""
    asked = [q.key for prompt in played.prompts for q in prompt.questions if q.token == token]
    rows = [v for a in getattr(played.result, "attacks", ()) for v in a.victims if v.token == token]
    return asked, [(row.result, row.statuses) for row in rows]


def looked_at(table):
    """Gives the preview that the witness's player gets of a shot at the victim."""
    players = Audience(table.scene, gm=False, own="witness")
    scene = players.scene().model_copy(update={"clock": None})
    action = Action(id="aim", do="shoot", by="witness", options=SHOT, from_player=True)
    return players.preview(preview(scene, action, table.settings, odds=False))


def in_sight(played, token):
    """What happened that players are meant to learn of, even if it follows from a secret."""
    result = played.result
    if not isinstance(result, Outcome):
        return "refused"
    hidden = next(t.hidden for t in played.before.tokens if t.id == token)
    unseen = [token] if hidden else []
    victims = [
        (victim.token, victim.at, victim.result, victim.damage, victim.statuses)
        for attack in result.attacks
        for victim in attack.victims
        if victim.token not in unseen
    ]
    blasts = [
        a.landed for a in result.attacks if a.style in ("throw", "rocket", "blast", "fireball")
    ]
    changes = [
        effect.model_dump(exclude={"before"})
        for effect in result.effects
        if effect.kind in ("status", "move") and effect.token not in unseen
    ]
    asked = [q.key for prompt in played.prompts for q in prompt.questions if q.token != token]
    # A token in sight rolls its dice in the open, and is seen to pass or fail.
    lines = [line for line in result.trace if set(line.about).isdisjoint(unseen)]
    dice = [line.roll.faces for line in lines if line.roll] if victims or not hidden else []
    tones = [] if hidden else [line.tone for line in lines if line.tone]
    return victims, blasts, changes, asked, dice, tones


def watched(sample, token, secret):
    """Plays the sample and a round more, with every other token a player's."""
    table = Table(sample, **{t: secret if t == token else {"player": True} for t in CAST})
    table.play_sample()
    # A preview is slow, and only what lasts can carry a sample's secrets into one.
    view = looked_at(table) if table.timed() or sample.step is SHOOT else None
    if table.leftovers():
        table.pass_round()
    return table, view


def renamed(scene, token):
    """Gives the token another's name, so that numbering could give it away too."""
    name = {"name": CAST["doer" if token == "witness" else "witness"]["name"]}
    tokens = (each.model_copy(update=name) if each.id == token else each for each in scene.tokens)
    return scene.model_copy(update={"tokens": tuple(tokens)})


def other_secrets(sample, token, how):
    """Yields changes to the token that players must not notice."""
    piece = SHEETS[sample.ruleset.id] | CAST[token] | sample.changes.get(token, {})
    yield OTHER_NUMBERS[sample.ruleset.id] | {"hp": piece["hp"] + 7 * (piece["hp"] > 1)}
    if how == "hidden":
        x, y = piece["at"]
        yield from ({"at": [x, y + 1]}, {"at": [x, y - 12]})


def secrets_of(sample):
    """Yields the tokens to hide or conceal: the doer, and whoever the sample concerns."""
    (table := Table(sample)).play_sample()
    affected = {
        token for each in table.played for line in each.result.trace for token in line.about
    }
    for token in CAST:
        if token == "doer" or token in affected:
            for how in ("hidden", "concealed_name") if token in ("doer", "victim") else ["hidden"]:
                yield pytest.param(sample, how, token, id=f"{how}-{token}-{sample.name}")


@pytest.mark.parametrize(("sample", "how", "token"), [p for s in SAMPLES for p in secrets_of(s)])
def test_players_are_sent_the_same_whatever_its_secrets_are(sample, how, token):
    first, first_view = watched(sample, token, {how: True})
    expected = [sent(played) for played in first.played]
    assert [sent(played, renamed(played.before, token)) for played in first.played] == expected
    for other in other_secrets(sample, token, how):
        second, second_view = watched(sample, token, {how: True} | other)
        alike = True
        for one, two, known in zip(first.played, second.played, expected, strict=False):
            if in_sight(one, token) != in_sight(two, token):
                break
            assert sent(two) == known, (other, one.action.do)
            alike = alike and fate(one, token) == fate(two, token)
            but = None if alike else token
            assert flags(two, but) == flags(one, but), (other, one.action.do)
        else:
            assert second_view == first_view or None in (first_view, second_view), other
