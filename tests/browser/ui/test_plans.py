"""The GM's plans on the action bar, and Play the foes."""

from collections import Counter

from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.harness.table import press
from tests.browser.ui_steps import enter, plan_bar

SECRETS = ("core.tactics", "bridge.plan", "get_plans", "purpose")


def drawn(seat):
    return seat.page.locator("#map .graphics *")


def rests_at(bar, words):
    expect(bar.locator("[data-turn]:not([data-playing]) [data-plan]")).to_contain_text(words)


def test_three_rounds_of_two_players_against_six_foes_cost_the_gm_a_click_each(play):
    table = play("cyberdark", review="never")
    ana, ben = table.player("Ana"), table.player("Ben")
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana, hp=99)
    ivo = table.fighter("Ivo", (1, 4), "pistol", owner=ben, hp=99)
    ganger = table.actor("Ganger", "pistol")
    foes = [table.scene.token(ganger, (7, y)) for y in range(5)]
    foes.append(table.fighter("Brute", (5, 6), "katana", melee=8))
    combat = table.scene.combat(vera, ivo, *foes)
    table.dice(d12=3, d6=2)
    bar = plan_bar(table.gm)

    def fire(seat, token):
        shot = {"token": token.id, "targets": [foes[0].id]}
        seat.js("(shot) => game.modules.get('sidearm').api.fire(shot)", shot)

    for number in (1, 2, 3):
        fire(ana, vera)
        ana.tracker("Next turn")
        fire(ben, ivo)
        rests_at(bar, "Ivo is up.")
        press(bar, "plans-foes")
        rests_at(bar, "Vera is up.")
        assert (combat.data["round"], combat.data["turn"]) == (number + 1, 0)

    cards = [message["flags"]["sidearm"]["card"] for message in table.world.messages]
    attacks = Counter(attack["shooter"] for card in cards if card for attack in card["attacks"])
    assert attacks == {token.id: 3 for token in (vera, ivo, *foes)}
    assert foes[-1].at != (5, 6)
    assert vera.hp + ivo.hp < 2 * 99
    for seat in (ana, ben):
        sent = "".join(table.world.sent_to(seat.user))
        assert not [secret for secret in SECRETS if secret in sent]
        expect(seat.page.locator(".sa-plan-bar")).to_have_count(0)


def test_a_plan_is_drawn_for_the_gm_alone_follows_the_scene_and_is_played_once(play):
    table = play("cyberdark", review="never")
    gm, ana = table.gm, table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    ivo = table.fighter("Ivo", (1, 4), "pistol", owner=ana, armor=None)
    brute = table.fighter("Brute", (4, 2), "katana", melee=8)
    combat = table.scene.combat(brute, vera, ivo)
    table.dice(d12=3, d6=2)
    bar = plan_bar(gm)
    words = bar.locator("[data-plan]")

    press(bar, "plans-fill_in")
    enter(bar.locator("[name=answer]"), 0)
    expect(words).to_contain_text("Attacks")
    expect(bar.locator("[data-do=plan-1]")).to_have_attribute("aria-pressed", "true")
    best = words.inner_text()
    press(bar, "plan-2")
    expect(words).not_to_have_text(best)
    expect(drawn(gm)).not_to_have_count(0)
    expect(drawn(ana)).to_have_count(0)

    vera.update({"hidden": True})
    expect(bar.locator("[data-do=plan-1]:not([aria-pressed=true])")).to_have_count(0)
    expect(words).to_contain_text("Attacks Ivo")
    bar.locator("[data-do=plans-play]").dblclick()
    rests_at(bar, "Brute has nothing more to do")
    assert (vera.hp, combat.data["turn"]) == (20, 0)
    assert len([one for one in table.world.messages if "attacks" in str(one["flags"])]) >= 1
    hit = 20 - ivo.hp
    assert hit > 0
    expect(drawn(gm)).to_have_count(0)

    # Vera's player has stepped out.
    gm.tracker("Next turn")
    rests_at(bar, "Vera is up.")
    press(bar, "plans-anyone")
    expect(words).to_contain_text("Attacks Brute")
    press(bar, "plans-play")
    until(lambda: brute.hp < 20)
    rests_at(bar, "Vera has nothing more to do")
    gm.tracker("Next turn")
    rests_at(bar, "Ivo is up.")
