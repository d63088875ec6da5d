import pytest

from tests.domain.desk import Desk, charge, dispute, refund


def held(kind):
    desk = Desk(late_success_pays_order=False)
    payment_id = desk.pay()
    if kind == "late_success":
        desk.answer(charge(payment_id, "failed"))
        desk.tell(charge(payment_id, "captured"))
    else:
        desk.answer(charge(payment_id, "captured", 90_000))
    assert desk.case_kinds == [kind]
    return desk, payment_id, desk.payments[payment_id].taken


@pytest.mark.parametrize("kind", ["wrong_amount", "late_success"])
@pytest.mark.parametrize(("before", "after"), [(0, 0), (500, 0), (0, 500)])
def test_held_money_that_a_dispute_takes_back_closes_its_case_and_frees_the_order(kind, before, after):
    desk, payment_id, taken = held(kind)
    if before:
        desk.refunded(payment_id, before)
    desk.tell(dispute(payment_id, "lost", taken - before - after))
    if after:
        assert desk.case_kinds == [kind]
        desk.refunded(payment_id, after)
    assert (desk.case_kinds, desk.balances()) == ([], {})
    assert desk.try_to_pay().refusal is None


@pytest.mark.parametrize("kind", ["wrong_amount", "late_success"])
def test_held_money_that_comes_back_from_the_gateways_own_refund_has_its_case_again(kind):
    desk, payment_id, taken = held(kind)
    desk.tell(refund(payment_id, "re_1", "succeeded", taken))
    assert desk.case_kinds == []
    desk.tell(refund(payment_id, "re_1", "failed", taken))
    assert kind in desk.case_kinds
    assert desk.balances()["suspense"] == taken
