"""What only the GM may know never reaches a player, and names are shown as they were typed."""

import csv
import json
import re

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from bridge.cli import build_app
from tests.browser.harness.cards import expect_damage, row
from tests.browser.harness.table import API, close_windows, lever, open_fire, press, window


def from_sidearm(table, seat):
    """All that Sidearm has sent to a player: its channel, its chat messages and its flags."""
    sent = [json.loads(text) for text in table.world.sent_to(seat.user)]
    relayed = [one["payload"] for one in sent if one["kind"] == "emit"]
    written = [write["entries"] for write in table.world.server.writes]
    return json.dumps([relayed, written, seat.toasts], ensure_ascii=False)


def test_a_concealed_name_is_in_nothing_that_players_are_sent(play):
    table = play("faralchar", review="never")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    boss = table.fighter("Moriarty", (7, 2), "grenade", token={"displayName": 0}, hp=40)
    door = table.scene.wall((4, 0), (4, 5), "door")
    table.dice({"*attack": 18}, d20=2, d6=2)

    fire = open_fire(ana, vera, boss)
    expect(fire.locator("[data-refusal]")).to_be_visible()
    assert "Moriarty" not in fire.inner_html()
    door.update({"ds": 1})
    shot = table.lands(lambda: press(fire, "fire"))
    table.order(table.gm, boss, vera)
    expect(window(ana, "prompt")).to_be_visible()
    assert "Moriarty" not in ana.page.content()
    table.answer(ana, "no-to-all")
    table.undo(shot)

    expect(shot(table.gm)).to_contain_text("Moriarty")
    assert "Vera" in from_sidearm(table, ana)
    assert "Moriarty" not in from_sidearm(table, ana) + ana.page.content()


@pytest.mark.parametrize("reveal", [False, True], ids=["kept", "allowed"])
def test_a_foes_numbers_reach_a_player_only_if_the_gm_allows_it(play, reveal):
    table = play("faralchar", reveal=reveal)
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana, bab=2, attack_bonus=28)
    golem = table.fighter("Golem", (5, 2), hp=737, ac=43, dr=7)
    table.dice(d20=17, d6=6)

    fire = open_fire(ana, vera, golem)
    expect(fire.locator("[data-do=fire]")).to_be_enabled()
    expect(fire.locator("[data-odds=hit]", has_text="40%")).to_have_count(int(reveal))
    card = table.lands(lambda: press(fire, "fire"))
    assert golem.hp == 737 - (24 - 7)
    for seat, told in ((table.gm, True), (ana, reveal)):
        press(card(seat), "details")
        for secret in ("AC 43", "margin of 4", "DR 7", "737"):
            expect(card(seat).get_by_text(secret).first).to_have_count(int(told))
    leaked = re.findall(r'"(?:ac|whole|before)": (43|737)\b', from_sidearm(table, ana))
    assert bool(leaked) == reveal


def test_only_the_gm_hears_of_a_hidden_token_in_a_blast_and_decides(play):
    table = play("cyberdark")
    ana, gm = table.player(), table.gm
    vera = table.fighter("Vera", (0, 0), "grenade", owner=ana)
    bandit = table.fighter("Bandit", (4, 6))
    lurker = table.fighter("Lurker", (5, 6), token={"hidden": True})
    table.dice(d12=3, d6=4)

    fire = open_fire(ana, vera, (4, 6))
    expect(fire.locator("[data-inside] .sa-chip")).to_have_text(["Bandit"])
    press(fire, "fire")
    expect(window(gm, "prompt").locator("[data-concern]")).to_contain_text("Lurker is hidden")
    assert (bandit.hp, lurker.hp) == (20, 20)
    card = table.answer(gm, "accept")
    assert (bandit.hp, lurker.hp) == (12, 12)

    expect_damage(card(gm), "Lurker", 8)
    expect(row(card(gm), "Lurker")).to_contain_text("GM only")
    expect(card(ana).locator(".sa-name")).to_have_text(["Bandit"])
    (message,) = table.world.messages
    relayed = [text for text in table.world.sent_to(ana.user) if '"kind": "emit"' in text]
    assert not re.search(f"Lurker|{lurker.id}", json.dumps([message, relayed]))
    assert len(message["rolls"]) == 2, "the throw and one victim's damage"


def test_a_hidden_shooter_is_not_named_or_located(play):
    table = play("cyberdark")
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), owner=ana)
    sniper = table.fighter("Lurker", (5, 2), "smg", token={"hidden": True})
    table.dice(d12=3, d6=4)
    table.order(table.gm, sniper, vera, mode="autofire")
    card = table.answer(table.gm, "accept")
    expect_damage(card(ana), "Vera", 7)
    assert not re.search(f"Lurker|{sniper.id}", json.dumps(table.world.messages))
    assert len(table.scene.areas) == 1
    expect(ana.areas).to_have_count(0)


def test_a_hidden_token_in_the_line_of_fire_does_not_show_in_a_preview(play):
    table = play("faralchar", reveal=True)
    ana = table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    bandit = table.fighter("Bandit", (7, 2))

    def preview():
        fire = open_fire(ana, vera, bandit)
        expect(fire.locator("[data-odds=hit]")).to_contain_text("%")
        shown = fire.inner_text()
        close_windows(ana)
        return shown

    clear = preview()
    table.fighter("Lurker", (4, 2), token={"hidden": True})
    assert preview() == clear


NAMES = ["<img src=x onerror=alert(1)>", "=1+1", "[[/r 1d20]]", "Żółć 🎯", "{who} @UUID[a.b]"]


def test_awkward_names_are_shown_as_typed(play, tmp_path):
    table = play("cyberdark", review="always")
    ana, gm = table.player(), table.gm
    name = " ".join(NAMES)
    armory = tmp_path / "armory.csv"
    header = "id,name,kind,damage,to_10m,to_25m,to_50m,over_50m"
    armory.write_text(f"{header}\nodd,{name},gun,4d6,1,0,0,0\n", encoding="utf-8")
    press(gm.page.locator(".sa-status"), "status")
    settings = window(gm, "settings")
    press(settings, "choose-armory")
    settings.locator("[name=armory-file]").set_input_files(armory)
    expect(settings).to_contain_text(name)
    press(settings, "import-armory")
    expect(settings.locator("[data-do=clear-armory]")).to_be_visible()
    close_windows(gm)
    shooter = table.fighter(name, (1, 2), "odd", owner=ana)
    target = table.fighter(name, (5, 2))
    table.dice(d12=3, d6=4)
    title = f"{name} #1 shoots at {name} #2: {name}"

    fire = open_fire(ana, shooter, target)
    expect(ana.windows.locator(".window-title")).to_have_text(f"Fire: {name} #1")
    press(fire, "fire")
    expect(window(gm, "prompt")).to_contain_text(title)
    card = table.answer(gm, "accept")
    for seat in (ana, gm):
        expect(card(seat)).to_contain_text(title)
    ana.hud(shooter).locator("[data-sidearm=sheet]").click()
    expect(window(ana, "sheet").locator("[data-weapon=odd]")).to_contain_text(name)
    expect(ana.page.locator("img[src=x]")).to_have_count(0)
    close_windows(ana)

    without = table.foundry.world(module=False)
    without.restore(table.world.backup())
    reader = table.foundry.join(without.gm)
    assert title in re.sub("[\u200b\u2060]", "", reader.cards.inner_text())
    expect(reader.cards.locator("img, .inline-roll")).to_have_count(0)

    log = ["log", "--last", "1", "--data-dir", str(table.bridge.data_dir), "--format"]
    exported = CliRunner().invoke(build_app(log), [*log, "csv"]).stdout
    assert any(name in cell for row in csv.reader(exported.splitlines()) for cell in row)


def test_a_corrected_card_is_as_secret_as_its_shooter_is_now(play):
    table = play("cyberdark", review="never")
    gm, ana = table.gm, table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    boss = table.fighter("Moriarty", (5, 2), "pistol")
    table.dice(d12=3, d6=4)
    card = table.fire(gm, boss, vera)
    expect(ana.page.locator(".message-sender")).to_have_text("Moriarty")
    boss.update({"hidden": True})

    press(card(gm), "correct")
    lever(gm, "hit").get_by_text("No", exact=True).click()
    expect(lever(gm, "hit")).to_have_attribute("data-changed", "")
    table.answer(gm, "accept")
    expect(card(ana).locator("[data-badge=corrected]")).to_be_visible()
    assert "Moriarty" not in ana.page.locator(".chat-log").inner_html()


def test_players_lose_the_card_of_a_hidden_foes_hit_that_no_longer_happened(play):
    table = play("faralchar", review="never")
    gm, ana = table.gm, table.player()
    vera = table.fighter("Vera", (3, 9), "pistol", owner=ana, hp=40)
    gunner = table.fighter("Gunner", (1, 2), "submachine_gun", token={"hidden": True})
    table.dice({"attack": 19}, d20=2, d6=3)
    cone = table.fire(gm, gunner, (7, 2), mode="area")
    walk = table.lands(lambda: ana.drag(vera, (4, 3)))
    expect_damage(walk(ana), "Vera", 6)

    press(cone(gm), "undo")
    table.answer(gm, "accept")
    expect(walk(ana)).to_have_count(0)
    expect(walk(gm)).to_be_visible()
    assert (vera.hp, "Only the GM" in ana.page.locator(".chat-log").inner_text()) == (40, False)


def test_an_error_about_a_concealed_token_names_it_to_the_gm_alone(play):
    table = play("cyberdark", review="never")
    gm, ana = table.gm, table.player()
    vera = table.fighter("Vera", (1, 2), "pistol", owner=ana)
    boss = table.fighter("Moriarty", (5, 2), token={"displayName": 0}, armor=-3)
    table.dice(d12=3, d6=4)
    for seat in (gm, ana):
        seat.wait("(token) => !!token", boss)
    fire = f"(shot) => {API}.fire(shot).then(JSON.stringify, (error) => error.message)"
    told = {seat: seat.js(fire, {"token": vera.id, "targets": [boss.id]}) for seat in (gm, ana)}
    assert ("Moriarty" in told[gm], "Someone" in told[ana]) == (True, True), told
