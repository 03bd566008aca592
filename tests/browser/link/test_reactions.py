"""Rules that live across turns and moves, and the prompts that they raise."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness.cards import expect_damage, row
from tests.browser.harness.seat import until
from tests.browser.harness.table import close_windows, lever, open_fire, press, window
from tests.browser.ui_steps import action_bar


def test_suppression_holds_until_the_targets_turn_ends(play):
    table = play("cyberdark")
    ana, gm = table.player(), table.gm
    vera = table.fighter("Vera", (1, 2), "smg", owner=ana)
    timid = table.fighter("Timid", (5, 1), "pistol")
    steady = table.fighter("Steady", (5, 3), "pistol", concentration=11)
    table.scene.combat(vera, timid, steady)
    table.dice(d12=3, d6=4)

    table.api.fire(ana, vera, [timid, steady], mode="suppress")
    expect(ana.marks(timid)).to_have_text(["Suppressed"])
    assert (steady.statuses, timid.hp) == (set(), 20)
    ana.tracker("Next turn")
    expect(open_fire(gm, timid, vera).locator("[data-refusal]")).to_contain_text("is suppressed")
    close_windows(gm)
    gm.tracker("Next turn")
    expect(ana.marks(timid)).to_have_count(0)


@pytest.mark.parametrize("generation", [13])
def test_walking_into_a_cone_resolves_once_with_six_clients_watching(play):
    table = play("faralchar")
    ana, *others = (table.player(name) for name in ("Ana", "Bea", "Caio", "Dora"))
    second_tab = table.foundry.join(table.world.gm, beside=table.gm)
    gunner = table.fighter("Gunner", (1, 5), "submachine_gun")
    vera = table.fighter("Vera", (5, 11), owner=ana)
    table.scene.combat(gunner, vera)
    table.dice({"attack": 18}, d20=2, d6=3)
    table.api.fire(table.gm, gunner, (6, 5), mode="area")
    table.gm.tracker("Next turn")
    assert vera.hp == 20

    card = table.lands(lambda: ana.drag(vera, (5, 6)))
    for seat in (ana, *others, table.gm, second_tab):
        expect_damage(card(seat), "Vera", 6)
    ana.drag(vera, (5, 4))
    ana.tracker("Next turn")
    expect(ana.areas).to_have_count(0)
    assert vera.hp == 14
    expect(row(ana.cards, "Vera")).to_have_count(1)


def test_a_walker_drags_on_but_cannot_strike_while_its_walk_waits(play):
    table = play("faralchar", review="never")
    ana, gm = table.player(), table.gm
    vera = table.fighter("Vera", (4, 3), "pistol", owner=ana, bab=6)
    guard = table.fighter("Guard", (5, 3), "longsword", strength=0)
    table.scene.combat(guard, vera)
    table.dice(d20=2)
    gm.tracker("Next turn")

    ana.drag(vera, (2, 3))
    expect(window(gm, "prompt")).to_contain_text("opportunity")
    ana.drag(vera, (2, 5))
    fire = open_fire(ana, vera, guard)
    press(fire, "fire")
    expect(fire.get_by_role("alert")).to_contain_text("is not settled yet")
    close_windows(ana)
    table.lands(lambda: press(window(gm, "prompt"), "yes"))
    expect(action_bar(ana)).to_contain_text("3 m")


def test_a_player_throws_a_grenade_back(play):
    table = play("faralchar")
    ana = table.player()
    bandit = table.fighter("Bandit", (1, 2), "grenade")
    vera = table.fighter("Vera", (7, 2), owner=ana, reflex=5)
    table.dice({"*attack": 18, "*throw_back": 15}, d20=2, d6=3)

    table.api.order(table.gm, bandit, vera)
    prompt = window(ana, "prompt")
    expect(prompt.locator("[role=timer]")).to_be_visible()
    press(prompt.locator("[data-question=dive]"), "no")
    press(prompt.locator("[data-question=throw_back]"), "yes")
    expect(window(table.gm, "prompt")).to_contain_text("Bandit can dive on the grenade")
    card = table.answer(table.gm, "no")
    expect(card(ana)).to_contain_text("Vera throws the grenade back!")
    assert (bandit.hp, vera.hp) == (8, 20)
    assert len(table.scene.areas) == 1


#: Notes that a Chance was offered, since its window may close before a test has looked.
WATCH_FOR_A_CHANCE = """() => new MutationObserver(() => {
    globalThis.offered ||= document.querySelector("[data-question=chance]")?.checkVisibility();
}).observe(document.body, { childList: true, subtree: true, attributes: true })"""


def shot_down(play, **policy):
    """Bandit has just shot Ana's Vera to 0, and she has a Chance to spend."""
    table = play("cyberdark", review="never", **policy)
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), owner=ana, hp=3, chances=2)
    bandit = table.fighter("Bandit", (5, 2), "pistol")
    table.dice(d12=3, d6=4)
    ana.js(WATCH_FOR_A_CHANCE)
    table.api.order(table.gm, bandit, vera)
    ana.wait("globalThis.offered")
    return table, ana, vera, bandit


def chances(token):
    return token.actor.flags["sheet"]["values"]["chances"]


def test_the_owner_is_asked_others_act_meanwhile_and_one_answer_counts(play):
    table, ana, vera, bandit = shot_down(play)
    bea = table.player("Bea")
    table.api.fire(bea, table.fighter("Rook", (1, 4), "pistol", owner=bea), bandit)
    assert (bandit.hp, vera.hp) == (16, 3)
    expect(bea.windows).to_have_count(0)
    expect(table.gm.windows).to_have_count(0)

    second_tab = table.foundry.join(ana.user, beside=ana)
    late = window(second_tab, "prompt").locator("[data-do=no]").element_handle()
    table.answer(ana, "yes")
    late.evaluate("button => button.click()")
    expect(second_tab.windows).to_have_count(0)
    assert (vera.hp, vera.statuses, chances(vera), len(table.outcomes)) == (0, set(), 1, 2)


def test_the_gm_is_asked_when_the_owner_is_away(play):
    table, ana, vera, _ = shot_down(play)
    ana.close()
    table.answer(table.gm, "yes")
    assert (vera.statuses, chances(vera)) == (set(), 1)


def test_an_unanswered_prompt_takes_its_default(play):
    table, ana, vera, _ = shot_down(play, timeout=2)
    until(lambda: table.outcomes)
    assert (vera.statuses, chances(vera)) == ({"unconscious"}, 2)
    expect(ana.windows).to_have_count(0)


def test_removing_a_victim_works_the_rest_out_again_from_the_same_dice(play):
    table = play("faralchar", review="always")
    gm = table.gm
    gunner = table.fighter("Gunner", (0, 5), "submachine_gun")
    # Ten bullets stop at the tenth victim, so dropping one exposes the eleventh.
    crowd = [table.fighter("Thug", (x, y)) for x in (2, 3, 4) for y in (4, 5, 6)]
    crowd += [table.fighter("Thug", (x, 5)) for x in (5, 6)]
    table.dice({"attack": 18}, d20=2, d6=3)
    table.api.order(gm, gunner, (6, 5), mode="area")
    victims = lever(gm, "victims")

    table.dice(d20=1, d6=6)
    press(victims.locator(f'[data-token="{crowd[0].id}"]'), "remove-token")
    expect(victims).to_have_attribute("data-changed", "")
    table.answer(gm, "accept")
    assert [token.hp for token in crowd] == [20] + [14] * 10


def test_deleting_the_target_takes_its_owners_prompt_away(play):
    table, ana, vera, _ = shot_down(play)
    vera.delete()
    expect(ana.windows).to_have_count(0)
    expect(window(table.gm, "prompt")).to_contain_text("no longer on the scene")


def test_an_overwatch_that_has_fired_closes_its_other_questions(play):
    table = play("cyberdark", review="never")
    ana, gm = table.player(), table.gm
    vera = table.fighter("Vera", (1, 2), "pistol")
    bandit = table.fighter("Bandit", (5, 2), owner=ana)
    table.scene.combat(vera, bandit, table.fighter("Lookout", (9, 9)))
    table.dice(d12=3, d6=4)
    watch = """(vera, bandit) => game.modules.get("sidearm").api.act(
        {action: "overwatch", token: vera, weapon: "pistol", targets: [bandit]})"""
    table.lands(lambda: gm.js(watch, vera, bandit))
    gm.tracker("Next turn")
    gm.drag(bandit, (5, 3))
    expect(window(gm, "prompt")).to_have_count(1)
    gm.tracker("Next turn")  # A drag in the same turn would join the walk that waits.
    ana.drag(bandit, (5, 4))
    expect(window(gm, "prompt")).to_have_count(2)
    table.lands(lambda: press(window(gm, "prompt").last, "yes"))
    expect(window(gm, "prompt")).to_have_count(0)
    assert bandit.hp == 16
