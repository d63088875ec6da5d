from datetime import timedelta

import pytest
from msgspec.structs import replace

from adapters.gateways.bridge import Bridge
from domain.fees import Rates
from domain.payments import messages as m
from domain.payments.model import Split
from domain.provider import NotFound, Refused, Unknown
from tests.domain.desk import WITH_TAXES, Desk, dispute, provider, refund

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
