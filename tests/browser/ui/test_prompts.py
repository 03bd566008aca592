"""Questions, the GM's review, and cards."""

import re

from playwright.sync_api import expect

from tests.browser.harness.cards import expect_damage, row
from tests.browser.harness.seat import until
from tests.browser.harness.table import lever, press, window
from tests.browser.ui_steps import enter, open_settings, outlined, unfold


def reviewed_shot(play, weapon="pistol"):
    table = play("cyberdark", review="always")
    vera, bandit = table.fighter("Vera", (0, 2), weapon), table.fighter("Bandit", (4, 2), weapon)
    table.dice(d12=3, d6=4)
    table.api.order(table.gm, vera, bandit)
    return table, bandit, window(table.gm, "prompt")


def dying_character(play, **policy):
    table = play("cyberdark", review="never", **policy)
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), owner=ana, hp=1, chances=3)
    bandit = table.fighter("Bandit", (4, 2), "pistol")
    table.dice(d12=3, d6=4)
    return table, ana, vera, bandit


def test_real_dice_are_checked_shown_and_lifted(play):
    table, bandit, review = reviewed_shot(play)
    faces = lever(table.gm, f"victim/{bandit.id}/damage:faces")

    enter(faces.locator("input"), "1 2 7")
    press(review, "accept")
    assert "from 1 to 6" in faces.locator("input").evaluate("box => box.validationMessage")
    enter(faces.locator("input"), "1, 2 3")
    expect_damage(review, "Bandit", 1)
    expect(review.locator(".sa-story [data-badge=ruled]")).to_be_visible()
    assert bandit.hp == 20

    press(faces, "lift")
    expect_damage(review, "Bandit", 4)
    expect(review.locator(".sa-story [data-badge=ruled]")).to_have_count(0)


def test_accept_takes_a_ruling_typed_just_before_but_not_past_one_that_fails(play):
    table, bandit, review = reviewed_shot(play)
    damage = lever(table.gm, f"victim/{bandit.id}/damage").locator("input")

    damage.fill("-5")
    press(review, "accept")
    expect(review.get_by_role("alert")).to_contain_text("does not fit")
    assert table.outcomes == []

    damage.fill("9")
    table.answer(table.gm, "accept")
    assert bandit.hp == 11


def test_the_gm_moves_a_blast_adds_a_victim_and_pins_the_template(play):
    table, bandit, review = reviewed_shot(play, "grenade")
    gm = table.gm

    press(lever(gm, "blast"), "pick")
    gm.click((4, 9))
    expect(lever(gm, "victims").locator(".sa-chip")).to_have_count(0)
    lever(gm, "victims").locator("select").select_option(bandit.id)
    expect_damage(review, "Bandit", 8)
    card = table.answer(gm, "accept")

    press(card(gm), "pin")
    expect(card(gm).locator("[data-do=pin]")).to_have_attribute("aria-pressed", "true")
    gm.reload()
    expect(card(gm).locator("[data-do=pin]")).to_have_attribute("aria-pressed", "true")
    for square in ((2, 9), (3, 9)):
        table.api.order(gm, bandit, square)
        table.answer(gm, "accept")
    assert len(table.scene.areas) == 2
    # The second blast's template has gone, so its card has nothing to pin.
    expect(gm.cards.nth(1).locator("[data-do=undo]")).to_be_visible()
    expect(gm.cards.nth(1).locator("[data-do=pin]")).to_have_count(0)
    expect(gm.page.locator("[data-do=pin]")).to_have_count(2)


def test_correcting_an_action_with_nothing_to_rule_on_says_so(play):
    table = play("cyberdark")
    vera = table.fighter("Vera", (1, 2), "pistol")
    table.scene.combat(vera)
    card = table.offer(table.gm, vera, "spend")
    press(card(table.gm), "correct")
    review = window(table.gm, "prompt")
    expect(review).to_contain_text("nothing to rule on")
    expect(review.locator("[data-do=accept]")).to_have_attribute("aria-disabled", "true")


def test_a_closed_prompt_decides_nothing_and_comes_back_from_the_status_light(play):
    table, bandit, review = reviewed_shot(play)
    review.press("Escape")
    expect(review).to_have_count(0)

    press(table.gm.page, "prompts")
    table.answer(table.gm, "accept")
    assert bandit.hp == 16
    expect(table.gm.page.locator("[data-do=prompts]")).to_have_count(0)


def test_a_question_counts_down_spares_a_typist_and_can_be_settled_for_good(play):
    table, ana, vera, bandit = dying_character(play, timeout=600)
    ana.js("document.body.appendChild(document.createElement('textarea')).focus()")
    table.api.order(table.gm, bandit, vera)

    prompt = window(ana, "prompt")
    expect(prompt.get_by_role("timer")).to_have_text(re.compile(r"5\d\d s"))
    expect(ana.page.locator("body > textarea")).to_be_focused()
    expect(window(table.gm, "prompt")).to_have_count(0)
    unfold(prompt, "habits")
    press(prompt, "choose-always")
    table.answer(ana, "yes")

    expect(table.api.fire(table.gm, bandit, vera)(ana)).to_contain_text("spends a Chance")

    press(open_settings(ana).get_by_role("group", name="Spend a Chance"), "choose-never")
    table.dice(d12=2, d6=4)
    expect(row(table.api.fire(table.gm, bandit, vera)(ana), "Vera")).to_contain_text("Unconscious")


def test_the_gm_can_answer_for_a_player_who_has_walked_away(play):
    table, ana, vera, bandit = dying_character(play)
    table.api.order(table.gm, bandit, vera)
    expect(window(ana, "prompt").locator("[data-do=no]")).to_be_focused()

    press(table.gm.page, "prompts")
    expect(table.answer(table.gm, "yes")(ana)).to_contain_text("spends a Chance")
    expect(window(ana, "prompt")).to_have_count(0)


def test_the_gms_creatures_share_a_window_and_a_fuse_gets_a_button(play):
    table = play("faralchar", review="never", options={"fuse": "next_turn"})
    gm = table.gm
    vera = table.fighter("Vera", (0, 2), "grenade", bab=20)
    foes = [table.fighter(name, at, hp=100) for name, at in (("A", (6, 2)), ("B", (6, 4)))]
    table.dice({"attack": 15}, d20=2)
    table.api.order(gm, vera, foes[0])

    expect(window(gm, "prompt")).to_have_count(1)
    expect(window(gm, "prompt").locator("[data-question=dive]")).to_have_count(2)
    table.answer(gm, "no-to-all")
    assert foes[0].hp == 100

    advance = gm.page.locator("[data-do=advance]")
    expect(advance).to_have_text("Next turn for Vera: Live grenade")
    advance.click()
    until(lambda: foes[0].hp < 100)
    expect(advance).to_have_count(0)


def test_a_card_expands_to_its_rules_and_reads_with_the_module_off(play, foundry):
    table = play("cyberdark")
    ana = table.player()
    vera = table.fighter("[[/r 1d20]] <b>", (1, 2), "pistol", owner=ana)
    table.dice(d12=[3, 9], d6=[5, 1])
    card = table.api.fire(ana, vera, table.fighter("Bandit", (4, 2), armor=1))

    expect(card(ana).locator(".sa-dropped")).to_have_text(["9", "1"])
    expect(card(ana).locator("footer button")).to_have_text(["Details"])
    press(card(ana), "details")
    expect(card(ana).locator(".sa-rule").first).to_have_text("C4")
    press(card(table.gm), "details")
    expect(card(table.gm).locator("[data-private]")).to_contain_text(["Armor class of Bandit"])

    content = table.world.messages[-1]["content"]
    bare = foundry.world(module=False)
    bare.scene()
    bare.create("ChatMessage", {"content": content, "author": bare.gm.id})
    shown = foundry.join(bare.gm).cards.last
    expect(shown).to_contain_text("[[/r 1d20]] <b> shoots at Bandit: Pistol")
    expect(shown).to_contain_text("Bandit takes 2 damage")
    expect(shown).not_to_contain_text("Armor")
    expect(shown.locator("a")).to_have_count(0)


def test_namesakes_are_told_apart_on_the_map_while_the_thrower_is_told_to_wait(play):
    table = play("faralchar")
    ana = table.player()
    vera = table.fighter("Vera", (0, 2), "grenade", owner=ana)
    bandits = [table.fighter("Bandit", at) for at in [(5, 2), (5, 3)]]
    table.dice(d20=19)
    table.order(ana, vera, bandits[0])
    until(lambda: ana.toasts == ["Sent. The result waits for someone else's decision."])

    asked = window(table.gm, "prompt")
    first, second = (asked.locator(f'[data-token="{each.id}"]').first for each in bandits)
    second.hover()
    until(lambda: outlined(table.gm, bandits[1], areas=1))
    first.locator("[data-do=yes]").focus()
    until(lambda: outlined(table.gm, bandits[0], areas=1))
