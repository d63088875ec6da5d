from datetime import timedelta

import pytest
from msgspec.structs import replace

from adapters.gateways.bridge import Bridge
from domain.fees import Rates
from domain.payments import messages as m
from domain.payments.model import Split
from domain.provider import Done, NeverSent, NotFound, Refused, Unknown
from tests.domain.desk import WITH_TAXES, Desk, charge, dispute, provider, refund

CART = (Split("s_1", 60_000, 60_000), Split("s_2", 40_000, 40_000))


def test_rounding_does_not_build_up_over_partial_refunds():
    desk = Desk(Rates(1000, 1800))
    payment_id = desk.paid(amount=10_000)
    assert desk.balances()["seller_payable:s_17"] == 8820
    for amount in (3333, 3333, 3334):
        desk.refunded(payment_id, amount)
        assert all(balance > 0 for balance in desk.balances().values())
    assert (desk.balances(), desk.status(payment_id)) == ({}, "refunded")


def test_the_worked_example_of_a_partial_refund():
    desk = Desk(WITH_TAXES)
    desk.refunded(desk.paid(splits=(Split("s_17", 100_000, 84_746),)), 40_000)
    assert desk.balances() == {
        "gateway_receivable:main": 60_000,
        "seller_payable:s_17": 58_279,
        "fee_income": 1200,
        "gst_payable": 216,
        "tcs_payable": 254,
        "tds_payable": 51,
    }
    assert all("s_17: fee 200 gst 1800 tcs 50 tds 10 bps" in posting.memo for posting in desk.postings)


def test_a_fee_that_is_not_returned_is_borne_by_the_seller():
    desk = Desk(WITH_TAXES, return_fee=False)
    desk.refunded(desk.paid(), 100_000)
    assert desk.balances() == {"seller_payable:s_17": -2360, "fee_income": 2000, "gst_payable": 360}


def test_a_refund_for_one_seller_touches_no_other_and_stops_at_their_part():
    desk = Desk()
    payment_id = desk.paid(splits=CART)
    assert desk.try_to_refund(payment_id, 40_001, seller_id="s_2").refusal.members == {"refundable": 40_000}
    desk.refunded(payment_id, 40_000, seller_id="s_2")
    assert desk.balances() == {"gateway_receivable:main": 60_000, "seller_payable:s_1": 58_800, "fee_income": 1200}


def test_a_replacement_draws_on_the_same_sellers_failed_refund():
    desk = Desk()
    payment_id = desk.paid(splits=CART)
    desk.refund(payment_id, 10_000, seller_id="s_1")
    desk.answer(Refused("account closed"))
    desk.refunded(payment_id, 5000, seller_id="s_2")
    assert (desk.balances()["refunds_payable"], desk.case_kinds) == (10_000, ["refund_failed"])
    desk.refunded(payment_id, 10_000, seller_id="s_1")
    assert desk.balances() == {
        "gateway_receivable:main": 85_000,
        "seller_payable:s_1": 49_000,
        "seller_payable:s_2": 34_300,
        "fee_income": 1700,
    }
    assert desk.case_kinds == []


def test_a_failed_refund_is_owed_again_when_the_dispute_that_covered_it_is_won():
    desk = Desk()
    payment_id = desk.paid()
    desk.refund(payment_id, 100_000)
    desk.answer(Refused("account closed"))
    desk.tell(dispute(payment_id, "open", 100_000))
    assert desk.case_kinds == ["dispute"]
    desk.tell(dispute(payment_id, "won", 100_000))
    assert (desk.balances()["refunds_payable"], desk.case_kinds) == (100_000, ["refund_failed"])


def test_a_gateways_refund_that_fails_after_ours_is_replaced_without_a_second_debit():
    desk = Desk()
    payment_id = desk.paid()
    desk.tell(refund(payment_id, "re_1", "succeeded", 30_000))
    desk.refunded(payment_id, 10_000)
    desk.tell(refund(payment_id, "re_1", "failed", 30_000))
    desk.wait(seconds=1)
    desk.answer(NotFound(), "find_refund")
    desk.refunded(payment_id, 30_000)
    assert desk.balances() == {"gateway_receivable:main": 60_000, "seller_payable:s_17": 58_800, "fee_income": 1200}


def test_a_refund_is_not_sent_again_once_the_gateway_has_forgotten_its_key():
    desk = Desk(providers=[provider(abilities=replace(Bridge.abilities, dedupes={"refund": timedelta(days=1)}))])
    payment_id = desk.paid()
    refund_id = desk.refund(payment_id, 40_000)
    desk.answer(Unknown("time-out"))
    desk.wait(days=2)
    desk.answer(NotFound(), "find_refund")
    assert (desk.calls, desk.case_kinds) == ([], ["stuck_refund"])

    def write_off(by):
        return desk.send(m.WriteOffRefund(refund_id=refund_id, evidence="ticket 4411", by=by), payment_id)

    write_off("finance-1")
    assert write_off("Finance-1").refusal.code == "second_person_required"
    assert desk.payments[payment_id].refund(refund_id).status == "unknown"
    write_off("finance-2")
    assert (desk.payments[payment_id].refund(refund_id).status, desk.case_kinds) == ("failed", ["refund_failed"])


def test_a_failed_refund_that_the_gateway_confirms_as_made_is_booked():
    desk = Desk()
    payment_id = desk.paid()
    refund_id = desk.refund(payment_id, 100_000)
    desk.answer(Refused("no"))
    made = refund(payment_id, "re_1", "succeeded", 100_000, refund_id)
    desk.tell(made)
    desk.wait(seconds=1)
    desk.answer(made, "find_refund")
    assert (desk.balances(), desk.case_kinds) == ({}, [])


def test_news_of_a_failure_lets_no_replacement_go_until_a_look_up_confirms_it():
    desk = Desk()
    payment_id = desk.paid()
    refund_id = desk.refund(payment_id, 40_000)
    pending, failed = (refund(payment_id, "re_1", status, 40_000, refund_id) for status in ("pending", "failed"))
    desk.answer(pending)
    desk.tell(failed)
    for answer in (Unknown("time-out"), pending, failed):
        refusal = desk.try_to_refund(payment_id, 40_000).refusal
        assert refusal and refusal.code == "refund_in_progress"
        desk.wait(hours=1)
        desk.answer(answer, "find_refund")
    desk.refunded(payment_id, 40_000)
    assert (desk.balances()["gateway_receivable:main"], desk.case_kinds) == (60_000, [])


def test_a_refund_made_for_another_amount_is_booked_as_it_moved():
    desk = Desk()
    payment_id = desk.paid()
    refund_id = desk.refund(payment_id, 40_000)
    desk.answer(refund(payment_id, "re_1", "succeeded", 41_000, refund_id))
    assert (desk.balances()["gateway_receivable:main"], desk.balances()["suspense"]) == (59_000, -1000)
    assert desk.case_kinds == ["wrong_refund_amount"]


@pytest.mark.parametrize(("verdict", "code"), [("open", "payment_disputed"), ("lost", "exceeds_refundable")])
def test_approval_looks_again_at_what_is_refundable(verdict, code):
    desk = Desk(approval_above=0)
    payment_id = desk.paid()
    refund_id = desk.refund(payment_id, 100_000)
    desk.tell(dispute(payment_id, verdict, 1))
    assert desk.send(m.JudgeRefund(refund_id=refund_id, approve=True, by="finance-1"), payment_id).refusal.code == code


def test_no_replacement_is_taken_while_a_failed_refund_may_have_been_made():
    desk = Desk()
    payment_id = desk.paid()
    refund_id = desk.refund(payment_id, 100_000)
    desk.answer(Refused("no"))
    desk.tell(refund(payment_id, "re_1", "succeeded", 100_000, refund_id))
    assert desk.try_to_refund(payment_id, 100_000).refusal.code == "refund_in_progress"
    desk.wait(seconds=1)
    desk.answer(refund(payment_id, "re_1", "failed", 100_000, refund_id), "find_refund")
    desk.refunded(payment_id, 100_000)
    assert (desk.balances(), desk.case_kinds) == ({}, [])


@pytest.mark.parametrize("made_by", ["us", "the gateway"])
def test_a_larger_refund_does_not_swallow_a_failed_one(made_by):
    desk = Desk()
    payment_id = desk.paid()
    desk.refund(payment_id, 10_000)
    desk.answer(Refused("account closed"))
    if made_by == "us":
        desk.refunded(payment_id, 30_000)
    else:
        desk.tell(refund(payment_id, "re_1", "succeeded", 30_000))
    assert (desk.balances()["refunds_payable"], desk.case_kinds) == (10_000, ["refund_failed"])
    desk.refunded(payment_id, 70_000)
    assert (desk.balances(), desk.case_kinds) == ({}, [])


@pytest.mark.parametrize(("made_first", "owed"), [(True, 10_000), (False, 0)])
def test_only_a_later_refund_made_at_the_gateway_replaces_a_failed_one(made_first, owed):
    desk = Desk()
    payment_id = desk.paid()
    made = refund(payment_id, "re_1", "succeeded", 10_000)
    desk.tell(*[made] * made_first)
    desk.refund(payment_id, 10_000)
    desk.answer(Refused("account closed"))
    desk.tell(made)
    assert desk.balances().get("refunds_payable", 0) == owed


def test_a_gateways_refund_that_fails_after_ours_is_undone_and_moved_no_other_seller():
    desk = Desk()
    payment_id = desk.paid(splits=CART)
    desk.tell(refund(payment_id, "re_1", "succeeded", 50_000))
    desk.refunded(payment_id, 10_000, seller_id="s_2")
    assert desk.balances()["seller_payable:s_1"] == 29_400
    desk.tell(refund(payment_id, "re_1", "failed", 50_000))
    assert desk.balances() == {
        "gateway_receivable:main": 90_000,
        "seller_payable:s_1": 58_800,
        "seller_payable:s_2": 29_400,
        "fee_income": 1800,
    }


@pytest.mark.parametrize(("verdict", "sent"), [("won", ["refund"]), ("lost", [])])
def test_a_refund_that_has_not_left_waits_for_a_dispute_that_overtakes_it(verdict, sent):
    desk = Desk()
    payment_id = desk.paid()
    desk.refund(payment_id, 100_000)
    desk.answer(NeverSent("no connection"))
    desk.tell(dispute(payment_id, "open", 100_000))
    desk.wait(minutes=1)
    assert desk.calls == []
    desk.tell(dispute(payment_id, verdict, 100_000))
    desk.wait(minutes=1)
    assert ([call.kind for call in desk.calls], desk.case_kinds) == (sent, [])
    assert desk.balances() == ({"gateway_receivable:main": 100_000, "refunds_payable": 100_000} if sent else {})


def test_a_refund_that_the_gateway_lacks_is_not_sent_again_once_the_buyer_has_the_money():
    desk = Desk()
    payment_id = desk.paid()
    desk.refund(payment_id, 100_000)
    desk.answer(Unknown("time-out"))
    desk.tell(refund(payment_id, "re_1", "succeeded", 100_000))
    desk.wait(minutes=1)
    desk.answer(NotFound(), "find_refund")
    assert (desk.calls, desk.case_kinds) == ([], ["paid_back_twice"])


def test_a_capture_that_the_gateway_has_refunded_already_pays_no_order():
    desk = Desk()
    payment_id = desk.pay()
    desk.answer(Unknown("time-out"))
    desk.tell(refund(payment_id, "re_1", "succeeded", 100_000), charge(payment_id, "captured"))
    assert (desk.count("order.paid"), desk.balances(), desk.calls) == (0, {}, [])
    desk.tell(refund(payment_id, "re_1", "failed", 100_000))
    assert [(call.kind, call.arguments[1].amount) for call in desk.calls] == [("refund", 100_000)]


def test_a_partial_capture_that_is_taken_in_full_pays_no_order():
    desk = Desk()
    payment_id = desk.pay(method="card", capture="manual")
    desk.answer(charge(payment_id, "authorized"))
    desk.send(m.Capture(amount=60_000, by="shop"), payment_id)
    desk.answer(charge(payment_id, "captured"))
    assert (desk.count("order.paid"), desk.balances()["suspense"], desk.case_kinds) == (0, 100_000, ["wrong_amount"])


@pytest.mark.parametrize(("cents", "status"), [(50_000, "pending"), (50_001, "awaiting_approval")])
def test_a_large_refund_needs_approval_in_any_currency(cents, status):
    desk = Desk()
    payment_id = desk.pay(method="card", currency="USD")
    desk.answer(charge(payment_id, "captured", currency="USD"))
    assert desk.try_to_refund(payment_id, cents).refunds[0].status == status


def test_each_seller_is_told_their_part_of_a_partial_dispute():
    desk = Desk()
    desk.tell(dispute(desk.paid(splits=CART), "open", 10_000))
    (opened,) = [event["data"] for event in desk.events if event["type"] == "dispute.opened"]
    assert [part["amount"] for part in opened["splits"]] == [6000, 4000]


def test_the_wallets_cap_counts_undecided_top_ups_and_binds_an_approval():
    desk = Desk(wallet_cap=150_000, approval_above=0)
    payment_id = desk.paid(buyer_id="b_1")
    approval = m.JudgeRefund(refund_id=desk.refund(payment_id, 100_000, to="wallet"), approve=True, by="finance-1")
    assert desk.send(approval, payment_id, wallet_balance=50_001).refusal.code == "wallet_cap_exceeded"
    desk.pay("wallet:b_1", 50_001, splits=(), buyer_id="b_1")
    assert desk.send(approval, payment_id).refusal.code == "wallet_cap_exceeded"


def test_a_top_ups_refund_that_has_debited_the_wallet_draws_on_no_refund_that_failed_meanwhile():
    desk = Desk()
    payment_id = desk.paid("wallet:b_1", splits=(), buyer_id="b_1")
    desk.refund(payment_id, 30_000)
    desk.answer(Done(()))
    first = desk.calls.pop()
    desk.refund(payment_id, 20_000)
    desk.send(m.Learned(first, Refused("account closed")), payment_id)
    desk.answer(Done(()))
    assert (desk.balances()["refunds_payable"], desk.balances().get("suspense")) == (50_000, None)
