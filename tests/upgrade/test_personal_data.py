"""`hisaab migrate` takes personal data out of the databases, the stream and the archive that 0.1.0 wrote."""

import json
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count

import asyncpg
import pytest

from adapters.archive import files
from adapters.archive.check import check
from config import settings as settings_file
from domain.progress import silent
from domain.refusal import Refusal
from hisaab import backfills, node
from messaging.bus import Bus
from messaging.subjects import event_subject
from storage import backfills as stored
from storage.migrate import SchemaError, migrate, require_current
from tests.privacy.conftest import GSTIN, PAN, SAVED_CARD, VPA, leaks, search
from tests.upgrade.write_personal import PERSONAL

FACTS = json.loads((PERSONAL / "facts.json").read_text("utf-8"))


class Killed(Exception):
    pass


@pytest.fixture
async def database_url(postgres, tmp_path, request):
    url = await postgres.create_database(f"personal_{request.node.name[5:25]}")
    connection = await asyncpg.connect(url)
    await connection.execute((PERSONAL / "hisaab.sql").read_text("utf-8"))
    await connection.execute("update payments.last_known_whole set written_in = default")  # this is no restore
    await connection.close()
    with closing(sqlite3.connect(tmp_path / "book.sqlite")) as book:
        book.executescript((PERSONAL / "gateway.sql").read_text("utf-8"))
    return url


@pytest.fixture
async def old(open_shop, tmp_path):
    """A shop as 0.1.0 left it, with its last events in the stream."""
    shop = await open_shop(serve=False, encryption={"keys": [FACTS["test_key"]]}, schedule={"enabled": False})
    shop.archive = shutil.copytree(PERSONAL / "archive", tmp_path / "archive")
    bus = Bus(settings_file.load(shop.config).nats)
    await bus.connect()
    await bus.create_streams()
    await bus.publish(
        [
            (event_subject(each["type"], each["subject"]), json.dumps(each, separators=(",", ":")).encode(), {})
            for each in FACTS["events"]
        ]
    )
    await bus.close()
    return shop


async def assert_upgraded(shop):
    assert await leaks(shop, shop.archive) == {}
    assert sorted(event["id"] for event in await shop.events()) == sorted(event["id"] for event in FACTS["events"])
    await shop.start_node()
    assert await search(shop, VPA) == [(FACTS[each][0], "UPI id") for each in ("decided", "archived")]
    seller = await shop.get("/v1/sellers/s_17", role="finance")
    assert (seller["pan"], seller["gstin"]) == (PAN, GSTIN)
    assert (await shop.cli("recon", "get", 2, shop.folder / "copy"))[0] == 0
    assert (shop.folder / "copy").read_bytes() == (PERSONAL / "with-contacts.csv").read_bytes()
    assert (await shop.pay("ord_pending", key="k", **SAVED_CARD)).json == FACTS["pending"]


async def test_nothing_readable_is_left_and_everything_goes_on(old):
    shop, manifest = old, files.sha256_of(old.archive / "2025-03" / files.MANIFEST)
    tables = ("payments", "history", "stray_events", "source_chunks")
    assert (await leaks(shop, shop.archive)).keys() == {
        *(f"payments.{each}" for each in (*tables, "sellers", "audit_log", "idempotency_keys")),
        *("payments.outbox", "payments.webhook_deliveries", "stream"),
        *(f"2025-03/{each}.parquet" for each in tables),
    }
    status, _, error = await shop.cli("migrate")
    assert status == 1 and "--archive FOLDER" in error
    assert "archive still holds" in (await shop.cli("erase", "--vpa", VPA))[2]
    assert (await shop.cli("migrate", "--archive", shop.archive))[0] == 0
    await assert_upgraded(shop)

    (listed,) = json.loads((await shop.cli("archive", "list", "--json"))[1])["months"]
    verdict = check(shop.archive, silent)
    assert (verdict.faults, verdict.manifests, listed["manifest_sha256"]) == ([], {"2025-03": manifest}, manifest)
    assert verdict.amendments == {"2025-03": listed["amendment_sha256"]}
    await shop.gateway.approve(FACTS["pending"]["id"])
    await shop.reaches(FACTS["pending"]["id"], "captured")
    assert (await shop.post("/v1/erasures", {"phone": "9812345670"}))["payments"] == 5
    assert (await shop.cli("verify"))[0] == 0
    with pytest.raises(asyncpg.RaiseError, match="append-only"):
        await shop.database.fetch("update audit_log set actor = ''")

    amendment = shop.archive / "2025-03" / files.AMENDMENT
    amendment.write_text(amendment.read_text().replace('"history"', '"postings"'))
    assert "may not replace postings.parquet" in check(shop.archive, silent).faults[0]


async def test_killed_after_every_batch_it_ends_the_same(old, monkeypatch):
    shop, settings = old, settings_file.load(old.config)
    for database in (shop.database, shop.ledger_database):
        await migrate(database, lanes=4)
    with pytest.raises(SchemaError, match="not finished"):
        await require_current(shop.database)
    monkeypatch.setattr(stored, "Scan", lambda *words, scan=stored.Scan, at_once=0: scan(*words, at_once=5))
    monkeypatch.setattr(stored, "CHUNKS", replace(stored.CHUNKS, at_once=1))

    def kill(text):
        raise Killed

    kills = 0
    while await stored.pending(shop.database):
        with suppress(Killed):
            await node.upgrade(settings, shop.config, silent, kill)
        kills += 1
    assert kills > 8

    sync = files.sync
    for fatal in count():  # each run gets one write to the disk further than the last
        syncs = count()
        monkeypatch.setattr(files, "sync", lambda path: kill(path) if next(syncs) == fatal else sync(path))  # noqa: B023
        with suppress(Killed):
            await backfills.of_archive(settings, shop.config, shop.archive, silent, silent)
            break
    assert fatal > 6 and check(shop.archive, silent).faults == []
    await assert_upgraded(shop)


async def test_an_altered_archive_gets_no_amendment_to_vouch_for_it(old):
    settings, month = settings_file.load(old.config), old.archive / "2025-03"
    await node.upgrade(settings, old.config, silent)
    shutil.copy(month / "stray_events.parquet", month / "history.parquet")
    with pytest.raises(Refusal, match=r"history\.parquet differs"):
        await backfills.of_archive(settings, old.config, old.archive, silent, silent)
    assert not (month / files.AMENDMENT).exists()
