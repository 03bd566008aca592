"""The GM's plans on the action bar, and Play the foes."""

from collections import Counter

from playwright.sync_api import expect

from tests.browser.harness.seat import until
from tests.browser.harness.table import press, window
from tests.browser.ui_steps import enter, plan_bar

#: Parts of a request for plans, of its answer, and of a plan.
SECRETS = ("get_plans", '"key": "bridge.plan', '"key": "core.tactics', '"purpose"')


def drawing(seat):
    return seat.js("[...document.querySelectorAll('#map .graphics *')].map((e) => e.outerHTML)")


def rests_at(bar, words):
    expect(bar.locator("[data-turn]:not([data-playing]) [data-plan]")).to_contain_text(words)


def test_three_rounds_of_two_players_against_six_foes_cost_the_gm_a_click_each(play):
    table = play("faralchar", review="never")
    ana, ben = table.player("Ana"), table.player("Ben")
    vera = table.fighter("Vera", (1, 2), "revolver", owner=ana, hp=200)
    ivo = table.fighter("Ivo", (1, 4), "revolver", owner=ben, hp=200)
    ganger = table.actor("Ganger", "revolver", hp=200)
    steady = {"sidearm": {"version": 1, "tactics": "stand"}}
    foes = [table.scene.token(ganger, (7, y), flags=steady) for y in range(5)]
    # The sixth is careful, and has no shot from where it stands.
    foes.append(table.scene.token(ganger, (7, 6)))
    table.scene.wall((7, 6), (8, 6))
    table.scene.wall((7, 6), (7, 7))
    combat = table.scene.combat(vera, ivo, *foes)
    table.dice({"*attack": 15}, d6=3)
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
    assert [attacks[token.id] for token in (vera, ivo, *foes)] == [3] * 8
    assert foes[-1].at != (7, 6)
    # The GM's own lines lengthen the last card, after the chat has scrolled to it.
    last = table.gm.cards.last
    expect(last.locator("[data-private]").first).to_be_visible()
    expect(last).to_be_in_viewport(ratio=1)
    hits = [row for card in cards if card for one in card["attacks"] for row in one["victims"]]
    assert sum(row["lost"]["hp"] for row in hits if row["lost"]) == 2 * 200 - vera.hp - ivo.hp > 0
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
    table.dice(d12=3, d6=4)
    bar = plan_bar(gm)
    words = bar.locator("[data-plan]")

    press(bar, "plans-fill_in")
    enter(bar.locator("[name=answer]"), 0)
    expect(words).to_contain_text("Attacks")
    expect(bar.locator("[data-do=plan-1]")).to_have_attribute("aria-pressed", "true")
    best = until(lambda: drawing(gm))
    press(bar, "plan-2")
    until(lambda: drawing(gm) not in ([], best))
    assert drawing(ana) == []

    vera.update({"hidden": True})
    expect(words).to_contain_text("Attacks Ivo")
    expect(bar.locator("[data-do=plans-play]")).to_be_enabled()
    bar.locator("[data-do=plans-play]").dblclick()
    rests_at(bar, "Brute has nothing more to do")
    assert (vera.hp, combat.data["turn"]) == (20, 0)
    cards = [message["flags"]["sidearm"]["card"] for message in table.world.messages]
    assert len([card for card in cards if card and card["attacks"]]) == 2, "A turn has two blows"
    expect(bar.get_by_role("alert")).to_have_count(0)
    until(lambda: drawing(gm) == [])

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


def test_the_undo_of_a_played_turn_is_whispered_if_any_of_its_cards_was(play):
    table = play("cyberdark", review="always")
    gm, ana = table.gm, table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana, token={"disposition": 1})
    brute = table.fighter("Brute", (4, 2), "katana", melee=8)
    table.scene.combat(brute, vera)
    table.dice(d12=3, d6=4)
    bar = plan_bar(gm)

    # The walk's card is the GM's, the first blow is public, and the second is whispered.
    press(bar, "plans-play")
    window(gm, "prompt").wait_for()
    gm.js("() => game.settings.set('core', 'messageMode', 'gm')")
    first = table.answer(gm, "accept")
    table.answer(gm, "accept")
    rests_at(bar, "Brute has nothing more to do")
    assert (vera.hp < 20, brute.at != (4, 2)) == (True, True)
    gm.js("() => game.settings.set('core', 'messageMode', 'public')")

    table.undo(first)
    assert (vera.hp, brute.at) == (20, (4, 2))
    whispered = [bool(message["whisper"]) for message in table.world.messages]
    assert whispered == [True, False, True, True]
