"""The asking ends with an answer, never with the question."""

import pytest

from domain.provider import NeverSent, NotFound, Unknown
from tests.domain.desk import Desk, charge, refund

LOSSES = pytest.mark.parametrize("loss", [Unknown("time-out"), NeverSent("refused"), None], ids=repr)


def lose_the_lookup(desk, loss, kind, **wait):
    """With no outcome at all, the node has died."""
    desk.wait(**wait or {"seconds": 5})
    if loss:
        desk.answer(loss, kind)
    else:
        assert desk.calls.pop().kind == kind
    desk.wait(hours=1)


def is_at_rest(desk, payment_id):
    return desk.payments[payment_id].next_check_at is None and not desk.calls


@LOSSES
def test_a_contradicted_capture_is_asked_about_until_the_gateway_answers(loss):
    desk = Desk()
    payment_id = desk.paid()
    desk.tell(charge(payment_id, "failed"))
    lose_the_lookup(desk, loss, "find_charge")
    desk.answer(charge(payment_id, "captured"), "find_charge")
    assert desk.case_kinds == []
    assert is_at_rest(desk, payment_id)


@LOSSES
def test_the_last_look_at_a_failed_payment_is_repeated_until_the_gateway_answers(loss):
    desk = Desk()
    payment_id = desk.pay()
    desk.answer(charge(payment_id, "failed"))
    lose_the_lookup(desk, loss, "find_charge", days=3)
    desk.answer(charge(payment_id, "captured"), "find_charge")
    assert desk.status(payment_id) == "captured"
    assert is_at_rest(desk, payment_id)


@LOSSES
@pytest.mark.parametrize("words", [("failed", "succeeded"), ("succeeded", "failed")])
@pytest.mark.parametrize("truth", ["succeeded", "failed"])
def test_two_words_on_a_refund_are_settled_by_asking_until_the_gateway_answers(loss, words, truth):
    desk = Desk()
    payment_id = desk.paid()
    refund_id = desk.refund(payment_id, 400)
    desk.answer(refund(payment_id, "re_1", "pending", 400, refund_id))
    desk.tell(*(refund(payment_id, "re_1", word, 400, refund_id) for word in words))
    lose_the_lookup(desk, loss, "find_refund")
    desk.answer(refund(payment_id, "re_1", truth, 400, refund_id), "find_refund")
    assert desk.payments[payment_id].refund(refund_id).status == truth
    assert desk.balances().get("refunds_payable", 0) == (400 if truth == "failed" else 0)
    assert is_at_rest(desk, payment_id)


def test_an_answer_from_before_a_contradiction_does_not_end_the_asking():
    desk = Desk()
    payment_id = desk.pay()
    desk.answer(charge(payment_id, "pending"))
    desk.wait(seconds=5)
    desk.tell(charge(payment_id, "captured"), charge(payment_id, "failed"))
    desk.answer(charge(payment_id, "captured"), "find_charge")
    desk.wait(seconds=1)
    assert [call.kind for call in desk.calls] == ["find_charge"]


@pytest.mark.parametrize("word", ["failed", "voided", "returned"])
def test_an_answer_that_the_capture_overtook_is_checked_with_the_gateway(word):
    desk = Desk()
    payment_id = desk.pay()
    desk.tell(charge(payment_id, "captured"))
    desk.answer(charge(payment_id, word), "charge")
    desk.wait(seconds=1)
    desk.answer(charge(payment_id, "captured"), "find_charge")
    assert desk.case_kinds == []
    assert is_at_rest(desk, payment_id)


def test_news_of_a_payment_that_was_never_sent_does_not_keep_it_due_for_ever():
    desk = Desk()
    payment_id = desk.pay()
    desk.answer(NeverSent("refused"))
    desk.wait(days=1)
    desk.tell(refund(payment_id, "re_1", "succeeded", 400))
    desk.wait(days=3)
    desk.answer(NotFound(), "find_charge")
    assert is_at_rest(desk, payment_id)
