"""Three JetStream servers, with `nats.replicas = 3`. The node is never restarted."""

import pytest

from messaging.subjects import EVENTS_STREAM, WORK_STREAM
from sandbox.clusters import NatsCluster
from tests.faults.rig import PATIENCE_S, USUAL, Sale, eventually


@pytest.fixture
async def cluster(tmp_path):
    async with NatsCluster(tmp_path) as cluster:
        yield cluster


@pytest.fixture
async def shop(cluster, open_shop):
    shop = await open_shop(serve=False, **USUAL, nats={"servers": cluster.urls, "replicas": 3})
    await shop.spawn_node()
    return shop


async def placement(shop, stream):
    return (await (await shop.bus()).jetstream().stream_info(stream)).cluster


async def test_events_and_postings_flow_while_the_streams_leader_is_dead(cluster, shop):
    shop.nats = cluster.servers[0]
    async with Sale(shop) as sale:
        await shop.posted(PATIENCE_S)
        leader = (await placement(shop, EVENTS_STREAM)).leader
        await cluster.servers[int(leader.removeprefix("nats-")) - 1].kill()
        await sale.goes_on()
    await sale.check()
    assert (await placement(shop, EVENTS_STREAM)).leader != leader


async def test_streams_and_their_events_come_back_when_all_three_stores_are_erased(cluster, shop):
    shop.nats = cluster.servers[0]
    async with Sale(shop) as sale:
        await eventually(lambda: shop.database.value("select count(*) > 0 from outbox where due_at is null"))
        await cluster.erase()
        await sale.goes_on()
        await cluster.start()
        await sale.goes_on()
    await sale.check()
    assert [len((await placement(shop, stream)).replicas) for stream in (EVENTS_STREAM, WORK_STREAM)] == [2, 2]
