"""What an operator sets on our streams and consumers, as the `nats` command would."""

import json

from config.settings import Nats
from messaging.bus import Bus
from messaging.subjects import EVENTS_STREAM, WORK_STREAM
from tests.shop import until

MINUTE_NS = 60 * 10**9


async def jetstream(shop, subject, request=None):
    reply = await (await shop.bus()).request(f"$JS.API.{subject}", json.dumps(request or {}).encode(), 10)
    return json.loads(reply.data).get("config")


async def test_migrate_changes_only_the_settings_that_are_ours(open_shop):
    shop = await open_shop()
    edited = {}
    for name, window in ((EVENTS_STREAM, 90), (WORK_STREAM, 10)):
        theirs = {"max_bytes": 1 << 30, "duplicate_window": window * MINUTE_NS, "description": "kept by operations"}
        stored = await jetstream(shop, f"STREAM.INFO.{name}")
        edited[name] = await jetstream(shop, f"STREAM.UPDATE.{name}", stored | theirs)
        assert {setting: edited[name].get(setting) for setting in theirs} == theirs
    # A window cannot be longer than the stream keeps its messages.
    for minutes, window in ((120, 90), (60, 60)):
        shop.configure(nats={"keep_events": minutes * 60})
        assert (await shop.cli("migrate"))[0] == 0
        edited[EVENTS_STREAM] |= {"max_age": minutes * MINUTE_NS, "duplicate_window": window * MINUTE_NS}
        assert {name: await jetstream(shop, f"STREAM.INFO.{name}") for name in edited} == edited


async def test_a_setting_of_a_later_server_is_handed_back_to_it(open_shop, monkeypatch):
    shop = await open_shop()
    bus, sent = Bus(Nats(servers=(shop.nats.url,))), []
    await bus.connect()
    request = bus.client.request

    async def as_a_later_server(subject, body=b"", *more, **options):
        if ".UPDATE." in subject:
            config = json.loads(body)
            sent.append(config.pop("not_yet_invented", None))
            body = json.dumps(config).encode()
        reply = await request(subject, body, *more, **options)
        reply.data = reply.data.replace(b'"config":{', b'"config":{"not_yet_invented":7,')
        return reply

    monkeypatch.setattr(bus.client, "request", as_a_later_server)
    await bus.create_streams(update=True)
    await bus.close()
    assert sent == [7, 7]


async def test_a_node_that_starts_leaves_a_consumers_other_settings(open_shop):
    shop = await open_shop()
    path = f"{WORK_STREAM}.lane-0"

    async def exists():
        return await jetstream(shop, f"CONSUMER.INFO.{path}") is not None

    await until(exists)
    await shop.stop_node()
    ours = await jetstream(shop, f"CONSUMER.INFO.{path}") | {"max_ack_pending": 77, "description": "kept"}
    request = {"stream_name": WORK_STREAM, "config": ours | {"ack_wait": MINUTE_NS}}
    assert await jetstream(shop, f"CONSUMER.DURABLE.CREATE.{path}", request)
    await shop.start_node()
    await until(lambda: jetstream(shop, f"CONSUMER.INFO.{path}"), ours)
