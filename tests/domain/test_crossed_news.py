"""A webhook, a look-up and a person's word about one refund can overtake each other."""

from domain.payments import messages as m
from domain.provider import Done, NotFound, Unknown
from tests.domain.desk import Desk, charge, dispute, refund


def top_up(desk):
    payment_id = desk.pay("wallet:b_1", splits=(), buyer_id="b_1")
    desk.answer(charge(payment_id, "captured"))
    return payment_id


def test_an_answer_that_is_older_than_a_second_word_of_failure_does_not_make_the_refund_succeed():
    desk = Desk()
    payment_id = desk.paid()
    refund_id = desk.refund(payment_id, 40_000)
    failed, succeeded = (refund(payment_id, "re_1", status, 40_000, refund_id) for status in ("failed", "succeeded"))
    desk.answer(refund(payment_id, "re_1", "pending", 40_000, refund_id))
    desk.tell(failed)
    desk.wait(seconds=1)
    desk.tell(failed)
    desk.answer(succeeded, "find_refund")
    desk.wait(seconds=1)
    desk.answer(failed, "find_refund")
    assert (desk.count("refund.succeeded"), desk.balances()["refunds_payable"]) == (0, 40_000)


def test_stale_news_of_success_does_not_end_the_asking_about_a_dashboard_refund_of_a_top_up():
    desk = Desk()
    payment_id = top_up(desk)
    desk.tell(*(refund(payment_id, "re_1", status, 40_000) for status in ("pending", "failed", "succeeded")))
    assert desk.balances()["wallet:b_1"] == 60_000
    desk.wait(seconds=1)
    desk.answer(refund(payment_id, "re_1", "failed", 40_000), "find_refund")
    assert desk.balances()["wallet:b_1"] == 100_000


def test_a_dashboard_refund_that_is_first_heard_of_as_failed_takes_nothing_from_the_wallet():
    desk = Desk()
    desk.tell(refund(top_up(desk), "re_1", "failed", 40_000))
    assert desk.balances()["wallet:b_1"] == 100_000


def test_a_top_ups_refund_that_a_dispute_overtook_goes_back_to_the_wallet_when_it_fails():
    desk = Desk()
    payment_id = top_up(desk)
    refund_id = desk.refund(payment_id, 40_000)
    desk.tell(dispute(payment_id, "open", 100_000))
    desk.answer(Done(()), "refund")  # the wallet's debit, which the ledger books by itself
    desk.tell(dispute(payment_id, "won", 100_000))
    desk.wait(hours=1)
    desk.answer(refund(payment_id, "re_1", "failed", 40_000, refund_id), "refund")
    assert desk.balances() == {
        "gateway_receivable:main": 100_000,
        "gateway_receivable:wallet": 40_000,
        "wallet:b_1": 140_000,
    }


def test_a_refund_is_not_failed_by_hand_while_it_is_being_sent_nor_sent_once_somebody_has_vouched():
    desk = Desk()
    payment_id = desk.paid()
    refund_id = desk.refund(payment_id, 40_000)
    desk.answer(Unknown("no answer"))
    desk.wait(minutes=1)
    desk.answer(NotFound(), "find_refund")
    first, second = (m.WriteOffRefund(refund_id=refund_id, evidence="a letter", by=by) for by in ("a", "b"))
    assert desk.send(first, payment_id).refusal is None
    assert desk.send(second, payment_id).refusal.code == "not_unknown"
    desk.answer(Unknown("no answer"), "refund")
    desk.wait(minutes=10)
    desk.answer(NotFound(), "find_refund")
    assert (desk.calls, desk.send(second, payment_id).refunds[0].status) == ([], "failed")
