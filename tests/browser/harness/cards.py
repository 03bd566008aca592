"""Reads the rows of a card, in the chat or in a window."""

from playwright.sync_api import expect


def row(card, name):
    """The row of the victim that this reader knows by exactly this name."""
    return card.locator(".sa-victim", has=card.page.get_by_text(name, exact=True))


def expect_damage(card, name, damage):
    __tracebackhide__ = True
    expect(row(card, name).locator(".sa-damage")).to_have_text(f"\N{MINUS SIGN}{damage}")
