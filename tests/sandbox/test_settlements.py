from datetime import timedelta

from adapters.files.reader import read_file
from domain.statements import faults, utr_candidates, utr_token
from sandbox.gateway import SandboxGateway
from sandbox.gateway.bank import ACCOUNT, today
from tests.sandbox.conftest import API_KEY, SECRET, until

PAYOUT = {"amount": 30_000, "currency": "INR", "name": "Asha", "account_number": "501", "ifsc": "HDFC0000053"}


def read(folder, text):
    (folder / "download").write_text(text)
    found = read_file(folder / "download")
    return found[0] if isinstance(found, list) else list(found.lines)


async def test_each_movement_is_settled_once_and_the_bank_gets_the_net(gateway, caller, tmp_path):
    charge = await caller.paid()
    await caller.charge("pay_unpaid")
    await caller.refund("rf_1", 40_000)
    await gateway.settle_refund("rf_1")
    await gateway.settle_refund("rf_1", "failed")
    await gateway.refund_on_dashboard("pay_1", 1_001)
    await gateway.settle_dispute((await gateway.dispute("pay_1", 2_002))["id"], "lost")
    (batch,) = (await caller.ok("POST", "/sandbox/settlements"))["data"]
    assert await gateway.settle_up() == []

    lines = read(tmp_path, gateway.settlement_file())
    assert [(line.kind, line.reference, line.amount, line.fee, line.tax) for line in lines] == [
        ("payment", "pay_1", 100_000, 500, 90),
        ("refund", "rf_1", -40_000, 0, 0),
        ("refund_reversal", "rf_1", 40_000, 0, 0),
        ("refund", None, -1_001, 0, 0),
        ("dispute", None, -2_002, 0, 0),
    ]
    assert lines[0][:3] == (batch["id"], batch["utr"], today()) and lines[0].gateway_id == charge["id"]
    (credit,) = read(tmp_path, gateway.bank_statement()).lines
    assert credit.amount == batch["net"] == gateway.net() - 590
    assert utr_token(batch["utr"]) in utr_candidates(credit)


async def test_the_statement_shows_payouts_and_returns_and_each_day_adds_up(gateway, caller, tmp_path):
    await caller.ok("PATCH", "/sandbox/terms", {"fee_bps": 0})
    await caller.paid()
    await gateway.settle_up(today() - timedelta(days=1))
    for reference in ("po_1", "po_2", "po_3"):
        await caller.ok("PUT", f"/payouts/{reference}", PAYOUT)
    utrs = [(await gateway.settle_payout(reference))["utr"] for reference in ("po_1", "po_2")]
    await gateway.settle_payout("po_3", "failed")
    await gateway.settle_payout("po_2", "reversed")

    async with caller.session.get(f"/sandbox/bank-statement?day={today()}") as answer:
        statement = read(tmp_path, await answer.text())
    assert (statement.account, statement.opening, statement.closing) == (ACCOUNT, 100_000, 70_000)
    assert [line.amount for line in statement.lines] == [-30_000, -30_000, 30_000]
    assert [line.reference for line in statement.lines] == [*utrs, utrs[1]]
    empty = read(tmp_path, gateway.bank_statement(today() + timedelta(days=1)))
    assert (empty.lines, empty.closing, [*faults(statement), *faults(empty)]) == ((), 70_000, [])
    assert (await caller.send("POST", "/sandbox/settlements", {"day": "2020-01-01"}))[0] == 422


async def test_refunds_that_outweigh_the_sales_wait_for_the_next_batch(gateway, caller):
    await caller.paid()
    await gateway.settle_up(credit=False)
    await gateway.refund_on_dashboard("pay_1")
    assert (await gateway.settle_up(), gateway.bank.balance()) == ([], 0)
    await caller.paid("pay_2", amount=300_000)
    (batch,) = await gateway.settle_up()
    assert (batch["lines"], batch["gross"], gateway.bank.balance()) == (2, 200_000, 200_000 - 1_500 - 270)


async def test_the_daily_cycle_takes_only_earlier_days_and_survives_a_restart(gateway, caller, tmp_path):
    await caller.paid()
    gateway.book.run("UPDATE movements SET moved_at = moved_at - 86400")
    await caller.paid("pay_today")
    await caller.ok("PATCH", "/sandbox/terms", {"daily": True})
    await until(gateway.bank.balance)
    await gateway.stop()
    async with SandboxGateway(tmp_path / "book.sqlite", api_key=API_KEY, webhook_secret=SECRET) as again:
        again.settlements.terms.daily = True
        await again.advance()
        assert [line.reference for line in read(tmp_path, again.settlement_file(today()))] == ["pay_1"]
        assert again.bank.balance() == 99_410
