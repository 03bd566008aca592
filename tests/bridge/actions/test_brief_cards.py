"""A client that asks for the GM's card when it shows it is spared the wording of it."""

from tests.bridge.table import said


async def test_the_gms_card_is_only_a_title_and_detail_has_the_rest(table):
    table.policy = {"review": "never", "brief": True}
    outcome = await table.play()
    detail = await table.client.ask("get_detail", outcome=outcome.outcome)
    assert (outcome.gm_card.title, outcome.gm_card.lines) == (outcome.card.title, ())
    assert len(said(detail.card)) > len(said(outcome.card))
