import asyncio
import json
import os
import signal
import sys
from random import Random

import pytest

from sandbox.chaos.faults import FAULTS, deal
from sandbox.chaos.judge import GatewayBook, OurBooks, judge
from sandbox.chaos.sale import Order, Sale
from sandbox.servers import try_lock
from tests.shop import until


class Case:
    """A ₹200 sale of which half went back and the rest was paid out, and a ₹100 top-up. All is in order."""

    def __init__(self):
        self.order = Order(
            "ord_1", 20_000, "s_1", "b_1", payments={"pay_1": True}, refunds={"rf_1": (10_000, "source")}
        )
        self.orders = [self.order, Order("ord_2", 10_000, None, "b_2", payments={"pay_2": True})]
        self.main = GatewayBook(
            charges=[
                {"reference": "pay_1", "captured_amount": 20_000},
                {"reference": "pay_2", "captured_amount": 10_000},
            ],
            refunds=[{"charge_reference": "pay_1", "amount": 10_000, "status": "succeeded"}],
            payouts=[{"reference": "po_1", "amount": 9704, "status": "paid"}],
            batches=[{"gross": 20_000, "fees": 150, "tax": 27, "net": 19_823}],
            lied_about=set(),
        )
        self.spare = GatewayBook([], [], [], [], set())
        balances = {"bank": 10_119, "gateway_fees": 150, "gst_input": 27, "wallet:b_2": -10_000}
        balances |= {"fee_income": -200, "gst_payable": -36, "tcs_payable": -50, "tds_payable": -10}
        self.ours = OurBooks({"pay_1": 20_000, "pay_2": 10_000}, {"po_1": "s_1"}, balances)

    def charge_again(self, *, returned):
        self.order.payments["pay_3"] = True
        self.ours.taken["pay_3"] = 20_000
        self.spare.charges.append({"reference": "pay_3", "captured_amount": 20_000})
        if returned:
            self.spare.refunds.append({"charge_reference": "pay_3", "amount": 20_000, "status": "succeeded"})
        else:
            self.ours.balances["gateway_receivable:spare"] = 20_000

    def pay_out_again(self, amount):
        """Both the bank and the ledger have it."""
        self.main.payouts.append({"reference": "po_2", "amount": amount, "status": "paid"})
        self.ours.payees["po_2"] = "s_1"
        self.ours.balances |= {"bank": 10_119 - amount, "seller_payable:s_1": amount}

    def overspend(self):
        self.orders.append(Order("ord_3", 20_000, "s_1", "b_2", from_wallet=True, payments={"pay_3": True}))
        self.ours.taken["pay_3"] = 20_000
        self.ours.balances |= {"wallet:b_2": 10_000, "seller_payable:s_1": -19_408, "fee_income": -600}
        self.ours.balances |= {"gst_payable": -108, "tcs_payable": -150, "tds_payable": -30}

    def verdict(self):
        verdict = judge(self.orders, {"main": self.main, "spare": self.spare}, self.ours)
        assert bool(verdict.findings) == bool(verdict.double_charges or verdict.paise_unexplained)
        return verdict.double_charges, verdict.paise_unexplained


DAMAGE = {
    "none": (lambda case: None, (0, 0)),
    "a second charge, kept": (lambda case: case.charge_again(returned=False), (1, 20_000)),
    "a second charge, returned": (lambda case: case.charge_again(returned=True), (1, 0)),
    "one payment at two gateways": (lambda case: case.spare.charges.append(case.main.charges[0]), (1, 60_000)),
    "a charge that nobody was told of": (
        lambda case: case.main.charges.append({"reference": "pay_9", "captured_amount": 500}),
        (1, 1000),
    ),
    "an acknowledged payment is gone": (lambda case: case.ours.taken.pop("pay_2"), (0, 10_000)),
    "a capture is not booked": (lambda case: case.ours.taken.update(pay_2=0), (0, 10_000)),
    "a refund is paid twice": (lambda case: case.main.refunds.append(case.main.refunds[0]), (0, 20_000)),
    "a refund is never paid": (lambda case: case.main.refunds.clear(), (0, 20_000)),
    "a payout is made twice": (lambda case: case.main.payouts.append(case.main.payouts[0]), (0, 19_408)),
    "a seller is overpaid, and it is booked": (lambda case: case.pay_out_again(10_000), (0, 296)),
    "a wallet is overspent, and it is booked": (Case.overspend, (0, 10_000)),
    "a paisa is in suspense": (lambda case: case.ours.balances.update(suspense=-1, bank=10_120), (0, 2)),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_judge_counts_planted_damage(damage):
    plant, expected = DAMAGE[damage]
    plant(case := Case())
    assert case.verdict() == expected


@pytest.mark.parametrize(("returned", "expected"), [(True, (0, 0)), (False, (1, 20_000))])
def test_a_gateways_lie_excuses_a_second_charge_only_once_it_has_gone_back(returned, expected):
    case = Case()
    case.main.lied_about.add("pay_1")
    case.charge_again(returned=returned)
    assert case.verdict() == expected


def test_a_hundred_faults_hold_each_kind_in_its_share_and_a_few_hold_one_of_each():
    hand = deal(100, Random(1))
    assert [hand.count(fault) for fault in FAULTS] == [fault.in_a_hundred for fault in FAULTS]
    assert set(deal(len(FAULTS), Random(1))) == set(FAULTS)


async def test_a_sale_ends_though_wallets_fill_it_while_a_new_buyer_waits():
    class Declines:
        async def ask(self, *_):
            return 201, {"id": "pay_1", "status": "failed"}

    sale = Sale(Declines(), payments=100, seed=1)
    sale.open_up_to = 0
    selling = asyncio.ensure_future(sale.run(per_second=1000))
    await asyncio.sleep(0)
    sale.orders += [Order(f"ord_{number}", 10_000, "s_1", "b_1", from_wallet=True) for number in range(100)]
    sale.open_up_to = sale.size
    await asyncio.wait_for(selling, 30)
    assert len(sale.orders) == 101


@pytest.fixture
async def chaos(tmp_path):
    started = []

    async def start(*words):
        command = (sys.executable, "-m", "hisaab", "chaos", *map(str, words))
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
        started.append(await asyncio.create_subprocess_exec(*command, env=os.environ | {"TMPDIR": tmp_path}, **pipes))
        return started[-1]

    yield start
    for process in started:
        if process.returncode is None:
            process.terminate()
            await process.communicate()


async def test_a_small_sale_comes_through_one_fault_of_each_kind_with_zero_and_zero(chaos, tmp_path):
    process = await chaos("--payments", 600, "--faults", len(FAULTS), "--json")
    out, progress = await asyncio.wait_for(process.communicate(), 600)
    assert process.returncode == 0, (out.decode(), progress.decode())
    report = json.loads(out)
    assert (report["double_charges"], report["paise_unexplained"], report["findings"]) == (0, 0, [])
    assert report["faults_by_kind"] == {fault.name: 1 for fault in FAULTS}
    assert min(report["payments"] - 599, report["refunds"], report["payouts"]) > 0
    assert 0 < report["requests_answered"] < report["requests"]
    assert b"of 600 payments" in progress
    assert list(tmp_path.iterdir()) == []


async def test_ctrl_c_leaves_no_process_and_no_file(chaos, tmp_path):
    process = await chaos("--payments", 600, "--faults", 100)
    async with asyncio.timeout(300):
        while b"payments," not in (line := await process.stderr.readline()) or b" 0 faults" in line:
            assert line
    locks = [path.open() for path in tmp_path.glob("*/*/*/server.pid")]  # each server's processes hold one
    assert len(locks) == 8
    process.send_signal(signal.SIGINT)
    _, errors = await asyncio.wait_for(process.communicate(), 120)
    assert (process.returncode, b"Traceback" in errors, list(tmp_path.iterdir())) == (1, False, [])
    for lock in locks:
        with lock:
            await until(lambda: try_lock(lock))  # noqa: B023
