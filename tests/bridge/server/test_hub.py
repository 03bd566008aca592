"""Requests that arrive together do not hold up the replies that are ready."""

import asyncio


async def test_other_work_runs_between_requests_that_arrived_together(bridge):
    order = []

    async def request(name):
        await bridge.hub.wait_to_start()
        order.append(name)
        asyncio.get_running_loop().call_soon(order.append, f"reply to {name}")

    first, given_up, last = (asyncio.create_task(request(name)) for name in "abc")
    await asyncio.sleep(0)
    given_up.cancel()
    await asyncio.gather(first, last)
    assert order == ["a", "reply to a", "c", "reply to c"]
