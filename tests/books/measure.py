"""Times the real commands on one old day of generated sales: `python -m tests.books.measure SALES`."""

import asyncio
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import msgspec

from domain import ledger
from domain.errand import Errand
from domain.fees import RateCard, Rates
from domain.ids import new_id
from domain.payments import books
from domain.payments.model import Instrument, Payment, Split
from sandbox.servers import Postgres
from storage.database import Database
from storage.ledger import Ledger
from storage.migrate import migrate
from tests.shop import toml

LANES, SELLERS, A_BATCH = 16, 1000, 50
START = datetime(2025, 3, 31, 1, tzinfo=UTC)
RATES = RateCard(Rates(200, 1800, 50, 10))
# A child's peak memory starts from its parent's, so a small process stands between.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"{used.ru_utime + used.ru_stime:6.1f} s of its own CPU {used.ru_maxrss >> 10:5} MB")"""


def sale(number, lane, at, rng):
    amount, seller = rng.randint(10_000, 500_000), rng.randrange(SELLERS)
    payment = Payment(
        new_id("pay", lane, at, rng.getrandbits), f"ord_{number}", 1, amount, "INR", "upi",
        (Split(f"s_{seller}", amount, amount * 100 // 118),), Instrument(), at, at, at, Errand(at), "captured",
        gateway="main", funds="order", taken=amount, taken_currency="INR", captured_at=at, postings=1,
    )  # fmt: skip
    payment.shares = books.seller_shares(payment, RATES)
    payment.booked, entries = books.unbooked(payment)
    return payment, ledger.Posting(f"{payment.id}:1", "capture", lane, "INR", at, entries, books.rates_used(payment))


async def fill(payments, posted, count):
    store, rng = Ledger(posted), Random(1)
    heads = [await store.head(lane) for lane in range(LANES)]
    async with payments.connection() as connection:
        await connection.execute("create temp table made (state json, posting json)")
        for first in range(0, count, LANES * A_BATCH):
            at, rows, batches = START + timedelta(hours=12) * first / count, [], []
            for lane in range(LANES):
                sales = [sale(first + lane * A_BATCH + each, lane, at, rng) for each in range(A_BATCH)]
                rows += [[msgspec.json.encode(part).decode() for part in each] for each in sales]
                batches.append(ledger.chain(heads[lane], [posting for _, posting in sales], at))
            heads = [batch.head for batch in batches]
            await asyncio.gather(*map(store.append, batches), connection.copy_records_to_table("made", records=rows))
        await connection.execute(
            f"""create temp table sales as select s.*, state, posting, (posting ->> 2)::int2 as slot,
                posting -> 5 -> 1 ->> 2 as seller, -(posting -> 5 -> 1 ->> 1)::int8 as due
            from made, json_to_record(state) as s (id text, order_id text, amount int8, created_at timestamptz);
            insert into payments select id, slot, order_id, 1, 'upi', amount, 'INR', created_at, 1, 'captured', 'main',
                null, null, 'order', amount, 'INR', 0, created_at, null, state from sales;
            insert into history select id, slot, 1, created_at, 'captured', 'webhook', '', state::text::bytea
            from sales;
            insert into money_events select id || ':1', slot, posting from sales;
            insert into seller_lines select seller, id || ':1', slot, 'capture', 'INR', due, created_at, 'po_' || seller
            from sales;
            insert into payouts select 'po_' || seller, 0, seller, 1, '{START.date()}', sum(due), 'INR', 'main',
                now(), 1, 'paid', null, null, null, null, '{{}}' from sales group by seller;
            drop table made, sales; analyze"""
        )


async def main(count):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        async with Postgres(folder) as server:
            url = await server.create_database("measured")
            fees = dict.fromkeys(("platform_bps", "gst_bps", "tcs_bps", "tds_bps"), 0)
            (folder / "hisaab.toml").write_text(toml({"database": {"payments": url}, "fees": fees}))
            async with (
                Database(url, "payments", timeout_s=None) as paid,
                Database(url, "ledger", timeout_s=600) as posted,
            ):
                for each in (paid, posted):
                    await migrate(each, lanes=LANES)
                await fill(paid, posted, count)
            for words in (
                "report statement fee_income --from 2025-04-01 --csv",
                "report statement fee_income --csv",
                "report trial-balance 2025-03-31",
                "day close 2025-03-31",
                "report tax 2025-03 --csv",
                "day close 2025-10-31",
                f"archive --keep-months 7 --to {folder}",
                f"archive check {folder}",
            ):
                began, command = time.monotonic(), (sys.executable, "-m", "hisaab", "--config", f"{folder}/hisaab.toml")
                process = await asyncio.create_subprocess_exec(
                    sys.executable, "-c", PEAK, *command, *words.split(), stdout=asyncio.subprocess.PIPE
                )
                used = (await process.communicate())[0].decode().rstrip()
                print(f"{time.monotonic() - began:7.1f} s {used}  hisaab {words}", flush=True)
            print(f"{sum(path.stat().st_size for path in folder.glob('2025-03/*')) >> 20} MB of Parquet")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1])))
