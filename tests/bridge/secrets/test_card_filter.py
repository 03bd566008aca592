"""What a card tells each reader about an outcome's attacks."""

import pytest

from bridge.i18n.render import render
from bridge.secrets.audience import Audience
from rules.core.scene.snapshot import Gun
from tests.bridge.table import said, shot

HIDDEN = {"hidden": True}
THROW = {"target": None, "weapon": "grenade", "options": {"at": [5.5, 1.5]}}


@pytest.fixture(autouse=True)
def faralchar(table, dice_source):
    table.set("faralchar", guard={"dr": 2, "ac": 11})
    dice_source.faces = {"d20": 12, "d6": 4, "d8": 1}


async def settled(table, action):
    """The outcome, with yes for an attack of opportunity and no for every other question."""
    reply = await table.act(action)
    while reply.type == "prompt":
        asked = [one.question for one in reply.questions]
        answers = {question.key: question.kind == "opportunity" for question in asked}
        reply = await table.proceed(reply, accept=not asked, answers=answers)
    return await table.land(reply)


async def test_a_shot_is_data_and_a_foes_numbers_are_the_gms(table):
    outcome = await table.play()
    (public,), (whole,) = outcome.card.attacks, outcome.gm_card.attacks
    assert (public.shooter, public.weapon, public.rounds) == ("ana", "pistol", 1)
    assert (public.origin, public.landed, public.result) == ((0.5, 0.5), (5.5, 0.5), "hit")
    assert (public.roll.total, public.roll.against, whole.roll.against) == (15, None, 11)
    (row,), (whole_row,) = public.victims, whole.victims
    assert (render(row.name), row.result, row.party, row.friendly) == ("Guard", "hit", False, False)
    assert (row.damage, row.lost) == (102 - table.hp("guard"), None)
    assert whole_row.lost == {"hp": row.damage - 2}


async def test_a_player_knows_their_own_numbers_and_not_the_foes_total(table):
    (attack,) = (await table.play(shot("guard", "ana"))).card.attacks
    assert (attack.roll.total, attack.roll.against) == (None, 10)
    assert (attack.victims[0].lost, attack.victims[0].party) == (
        {"hp": 100 - table.hp("ana")},
        True,
    )


async def test_a_hidden_token_in_a_blast_changes_nothing_on_the_players_card(table):
    cards = []
    for place in ([5, 2], [50, 50]):
        table.set("faralchar", thug=HIDDEN | {"at": place})
        cards.append(await settled(table, shot(**THROW)))
    inside, away = cards
    assert inside.card == away.card
    rows = {row.token: row.private for row in inside.gm_card.attacks[0].victims}
    assert (rows["guard"], rows["thug"]) == (False, True)


@pytest.mark.parametrize("mode", [{}, {"mode": "area", "rounds": 10}], ids=["shot", "cone"])
async def test_a_hidden_shooter_is_neither_named_nor_located(table, mode):
    table.set("faralchar", guard=HIDDEN | {"weapons": ["assault_rifle"]})
    outcome = await settled(table, shot("guard", "ana", "assault_rifle", options=mode))
    (attack,) = outcome.card.attacks
    assert (attack.shooter, attack.origin, attack.area, attack.roll) == (None,) * 4
    assert (render(attack.name), attack.victims[0].token) == ("Someone", "ana")
    assert "guard" not in outcome.card.model_dump_json().lower()


@pytest.mark.parametrize(("face", "result"), [(8, "miss"), (11, "hit")])
async def test_a_hidden_shooters_row_does_not_tell_of_cover(table, dice_source, face, result):
    dice_source.faces["d20"] = face
    table.set("faralchar", top={"walls": [[1, -2, 1, 2, "window"]]}, guard=HIDDEN)
    outcome = await settled(table, shot("guard", "ana"))
    (row,), (whole,) = outcome.card.attacks[0].victims, outcome.gm_card.attacks[0].victims
    assert (row.result, row.roll, row.reason, whole.roll.against) == (result, None, None, 14)
    assert "cover" not in " ".join(said(outcome.card)).lower()


async def test_a_shot_at_a_hidden_token_does_not_say_where_it_stands(table):
    table.set("faralchar", thug=HIDDEN)
    outcome = await settled(table, shot("guard", "thug"))
    sent = outcome.card.model_dump_json() if outcome.card else ""
    assert ("thug" in sent, "3.5" in sent) == (False, False)
    assert outcome.gm_card.attacks[0].landed == (5.5, 3.5)


async def test_someone_deals_the_damage_of_a_hidden_foes_attack_of_opportunity(table):
    table.set("faralchar", guard=HIDDEN | {"at": [1, 0]})
    move = {"id": "walk", "do": "move", "by": "ana", "options": {"path": [[0, 0], [0, 2]]}}
    table.edit("ana", y=2)
    outcome = await settled(table, move)
    (attack,) = outcome.card.attacks
    assert table.hp("ana") < 100
    assert (render(attack.name), attack.origin) == ("Someone", None)
    assert attack.victims[0].lost == {"hp": 100 - table.hp("ana")}
    assert f"Hit points of Ana: 100 → {table.hp('ana')}." in said(outcome.card)
    assert not [line for line in outcome.card.lines if line.rule in ("F2", "F3")], "range, cover"


async def test_what_only_a_hidden_token_does_or_suffers_gets_no_public_card(table):
    table.set("cyberdark", guard=HIDDEN)
    hack = {"id": "hack", "do": "hack_jam", "by": "guard", "options": {"weapon": "pistol"}}
    outcome = await settled(table, hack)
    assert (outcome.card, [line.private for line in outcome.gm_card.lines]) == (None, [True])

    table.set("faralchar", guard=HIDDEN | {"weapons": ["assault_rifle"]})
    away = {"mode": "area", "rounds": 10, "at": [9.5, 0.5]}
    assert (await settled(table, shot("guard", None, "assault_rifle", options=away))).card is None


@pytest.mark.parametrize("secret", ["concealed_name", "hidden"])
async def test_a_weapon_that_names_its_carrier_is_withheld(table, secret):
    guns = {"heirloom": Gun(type="pistol", name="Moriarty's revolver")}
    table.edit("guard", name="Prof. Moriarty", weapons=("heirloom",), guns=guns, **{secret: True})
    outcome = await settled(table, shot("guard", "ana", "heirloom"))
    assert said(outcome.card)[0] == "Someone fires: a weapon"
    assert "oriarty" not in outcome.card.model_dump_json()
    assert said(outcome.gm_card)[0] == "Prof. Moriarty fires: Moriarty's revolver"


@pytest.mark.parametrize(
    ("name", "weapon", "withheld"),
    [("Anna", "Strzelba Anny", True), ("The Ox", "Leather sling", False), ("Guard", "Colt", False)],
)
def test_which_weapons_name_their_carrier(table, name, weapon, withheld):
    table.edit("guard", name=name, concealed_name=True)
    assert Audience(table.snapshot, gm=False).gives_away_name(weapon, "guard") == withheld
    assert not Audience(table.snapshot, gm=True).gives_away_name(weapon, "guard")


async def test_the_lines_that_a_row_repeats_are_marked(table):
    table.set("faralchar", guard={"hp": 1}, ana={"weapons": ["assault_rifle"]})
    card = (await table.play(shot(weapon="assault_rifle", options={"mode": "burst"}))).card
    results = [line for line in card.lines if line.kind == "result"]
    (left,) = [render(line.text) for line in results if not line.in_row]
    assert ("of 3 bullets land" in left, len(results)) == (True, 4)


@pytest.mark.parametrize("ruleset", ["cyberdark", "faralchar"])
async def test_a_hidden_thrower_in_its_own_blast_shows_no_roll_of_its_own(
    table, dice_source, ruleset
):
    dice_source.faces = {"d20": 19, "d12": 2, "d6": 4}
    dodges = {"can_dodge": True} if ruleset == "cyberdark" else {}
    cards = []
    for place in ([1, 0], [-5, 0]):
        table.set(ruleset, guard=HIDDEN | dodges | {"at": place, "hp": 99})
        table.policy["reveal"] = True
        throw = shot("guard", None, "grenade", options={"at": [0.5, 0.5]})
        cards.append((await settled(table, throw)).card)
    inside, outside = ([line.roll for line in card.lines if line.roll] for card in cards)
    assert inside == outside != []


async def test_players_see_a_foes_healing_but_not_how_much_it_had_room_for(table):
    healer = {"weapons": ["cure"], "hp": 99, "ceilings": {"hp": 100}}
    table.set("faralchar", guard=healer)
    outcome = await table.play(shot("guard", "guard", weapon="cure"))
    (public,), (whole,) = outcome.card.attacks[0].victims, outcome.gm_card.attacks[0].victims
    assert (public.healing, public.restored, whole.restored) == (2, None, 1)


async def test_a_shipped_weapon_does_not_name_its_concealed_carrier(table):
    beast = {"name": "Stary smok", "concealed_name": True, "at": [1, 0], "weapons": ["dragon_bite"]}
    table.set("faralchar", guard=beast)
    outcome = await table.play(shot("guard", "ana", weapon="dragon_bite"))
    assert "dragon" not in outcome.card.model_dump_json()
    assert "dragon" in outcome.gm_card.model_dump_json()
