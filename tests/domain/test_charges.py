from datetime import timedelta

import pytest
from msgspec.structs import replace

from adapters.gateways.bridge import Bridge
from domain.payments import messages as m
from domain.payments.model import Instrument
from domain.provider import Done, NeverSent, NotFound, Refused, Unknown
from tests.domain.desk import Desk, charge, provider, refund

SOLD = {"gateway_receivable:main": 100_000, "seller_payable:s_17": 98_000, "fee_income": 2000}


def two_gateways():
    return Desk(providers=[provider("main", priority=1), provider("spare", priority=2)])


def one_gateway(**abilities):
    return Desk(providers=[provider(abilities=replace(Bridge.abilities, **abilities))])


def sent(desk):
    return [(call.gateway, call.kind) for call in desk.calls]


def test_proof_that_nothing_was_sent_allows_another_gateway():
    desk = two_gateways()
    payment_id = desk.pay()
    desk.answer(NeverSent("refused"))
    assert sent(desk) == [("spare", "charge")]
    assert desk.payments[payment_id].route_reason == "priority 2; main: not reached"


def test_a_call_that_may_have_been_sent_never_fails_over_and_never_expires():
    desk = two_gateways()
    payment_id = desk.pay()
    desk.answer(Unknown("time-out"))
    for _ in range(30):
        desk.wait(hours=4)
        assert sent(desk) == [("main", "find_charge")]
        desk.answer(NotFound())
    assert (desk.status(payment_id), desk.case_kinds) == ("unknown", ["stuck_payment"])


def test_proof_about_a_later_send_does_not_clear_an_earlier_one():
    desk = two_gateways()
    payment_id = desk.pay()
    first = desk.calls.pop()
    desk.wait(seconds=11)
    desk.answer(NotFound())
    desk.answer(NeverSent("refused"), "charge")
    desk.send(m.Learned(first, NeverSent("refused")), payment_id)
    assert (desk.calls, desk.payments[payment_id].gateway) == ([], "main")


@pytest.mark.parametrize(
    ("window", "resent"), [(None, False), (timedelta(seconds=20), False), (timedelta(hours=1), True)]
)
def test_a_charge_is_sent_again_only_while_the_gateway_dedupes_it(window, resent):
    desk = one_gateway(dedupes={"charge": window} if window else {})
    desk.pay()
    desk.answer(Unknown("time-out"))
    desk.wait(seconds=15)
    desk.answer(NotFound(), "find_charge")
    assert sent(desk) == [("main", "charge")] * resent


@pytest.mark.parametrize(("final", "status"), [(False, "unknown"), (True, "failed")])
def test_a_refusal_of_a_second_send_is_not_a_word_on_the_first(final, status):
    desk = Desk()
    payment_id = desk.pay()
    desk.answer(Unknown("time-out"))
    desk.wait(seconds=15)
    desk.answer(NotFound())
    desk.answer(Refused("bad request", final=final), "charge")
    assert desk.status(payment_id) == status


def test_with_no_gateway_up_a_payment_waits_and_fails_at_its_expiry_as_never_sent():
    desk = Desk()
    desk.world.providers["main"].paused = True
    payment_id = desk.pay()
    desk.wait(minutes=29)
    assert (desk.status(payment_id), desk.calls) == ("pending", [])
    desk.wait(minutes=2)
    payment = desk.payments[payment_id]
    assert (payment.status, payment.failure_reason, payment.next_check_at) == ("failed", "never_sent", None)


def test_the_settlement_fails_only_an_expired_payment_that_the_gateway_never_knew():
    desk = Desk()
    payment_id = desk.pay()
    desk.answer(Unknown("time-out"))
    desk.send(m.NeverSettled(), payment_id)
    assert desk.status(payment_id) == "unknown"
    desk.now += timedelta(days=1)
    desk.send(m.NeverSettled(), payment_id)
    assert desk.status(payment_id) == "failed"


def test_a_failed_payment_is_looked_up_for_three_days_and_then_left():
    desk = Desk()
    payment_id = desk.pay()
    desk.answer(charge(payment_id, "failed"))
    failed_at, lookups = desk.now, 0
    while due_at := desk.payments[payment_id].next_check_at:
        desk.wait(seconds=(due_at - desk.now).total_seconds())
        desk.answer(charge(payment_id, "failed"), "find_charge")
        lookups += 1
    assert (desk.now - failed_at, lookups < 25) == (timedelta(days=3), True)


def test_a_late_success_waits_for_a_person_where_the_settings_say_so():
    desk = Desk(late_success_pays_order=False)
    payment_id = desk.pay()
    desk.answer(charge(payment_id, "failed"))
    desk.tell(charge(payment_id, "captured"))
    assert desk.balances() == {"gateway_receivable:main": 100_000, "suspense": 100_000}
    assert (desk.case_kinds, desk.count("order.paid")) == (["late_success"], 0)
    desk.send(m.Accept(by="finance-1"), payment_id)
    assert (desk.balances(), desk.case_kinds, desk.count("order.paid")) == (SOLD, [], 1)
    assert desk.send(m.Accept(by="finance-1"), payment_id).refusal.status == 409


def test_one_failed_try_inside_the_gateways_order_is_not_a_failed_payment():
    desk = Desk()
    payment_id = desk.pay()
    desk.answer(charge(payment_id, "pending"))
    desk.tell(charge(payment_id, "unpaid", reason="wrong_pin"))
    assert (desk.status(payment_id), desk.calls) == ("pending", [])
    desk.wait(minutes=31)
    desk.answer(charge(payment_id, "unpaid"), "find_charge")
    desk.answer(Unknown("time-out"), "void")
    assert desk.status(payment_id) == "pending", "it is still payable"
    desk.wait(minutes=1)
    desk.answer(charge(payment_id, "unpaid"), "find_charge")
    desk.answer(charge(payment_id, "voided"), "void")
    assert (desk.status(payment_id), desk.payments[payment_id].failure_reason) == ("failed", "wrong_pin")


def test_a_saved_cards_one_try_closes_the_payment_at_once():
    desk = one_gateway(voids=False)
    payment_id = desk.pay(method="card", instrument=Instrument(token="tok_1"))
    desk.answer(charge(payment_id, "unpaid", reason="declined"))
    assert desk.status(payment_id) == "failed"


def test_the_gateways_order_is_committed_before_the_charge_and_may_be_abandoned():
    abilities = replace(Bridge.abilities, prepares=True)
    desk = Desk(providers=[provider("main", abilities, priority=1), provider("spare", abilities, priority=2)])
    payment_id = desk.pay()
    desk.answer(Unknown("time-out"), "prepare")
    change = desk.answer(charge(payment_id, "pending", aliases=("order_9",), data={"order": "order_9"}), "prepare")
    assert (sent(desk), change.aliases) == ([("spare", "charge")], ("order_9",))
    assert desk.calls[0].arguments[0].gateway_data == {"order": "order_9"}


@pytest.mark.parametrize("refund_first", [False, True])
def test_a_second_debit_that_the_gateway_returns_gets_no_refund_from_us(refund_first):
    desk = Desk()
    payment_id = desk.paid()
    news = [
        charge(payment_id, "captured", gateway_id="ch_2"),
        refund(payment_id, "re_1", "succeeded", 100_000, charge_id="ch_2", automatic=True),
    ]
    desk.tell(*(reversed(news) if refund_first else news), *news)
    assert (desk.balances(), desk.calls, desk.case_kinds) == (SOLD, [], [])


def test_a_capture_that_the_gateway_returned_by_itself_pays_no_order():
    desk = Desk()
    payment_id = desk.pay()
    desk.answer(charge(payment_id, "failed"))
    desk.tell(charge(payment_id, "returned"), charge(payment_id, "captured"))
    assert (desk.status(payment_id), desk.balances(), desk.calls) == ("failed", {}, [])


def test_a_hold_that_nobody_captures_is_voided_and_raises_no_alert():
    desk = Desk()
    payment_id = desk.pay(capture="manual")
    desk.answer(charge(payment_id, "authorized"))
    desk.wait(days=4)
    desk.answer(charge(payment_id, "authorized"), "find_charge")
    desk.wait(days=1)
    desk.answer(charge(payment_id, "voided"), "void")
    assert (desk.status(payment_id), desk.cases) == ("voided", set())


def test_an_automatic_capture_that_stays_a_hold_is_captured_by_us():
    desk = Desk()
    payment_id = desk.pay()
    desk.answer(charge(payment_id, "authorized"))
    desk.wait(seconds=3)
    desk.answer(charge(payment_id, "authorized"), "find_charge")
    desk.answer(charge(payment_id, "captured"), "capture")
    assert desk.balances() == SOLD


def test_an_answer_that_we_cannot_read_is_unknown_and_raises_an_alert():
    desk = Desk()
    payment_id = desk.pay()
    desk.answer(Unknown("strange status", unreadable=True))
    assert (desk.status(payment_id), desk.case_kinds) == ("unknown", ["unreadable_answer"])
    desk.wait(seconds=5)
    desk.answer(Done((charge(payment_id, "captured"),)))
    assert desk.balances() == SOLD


def test_news_from_another_gateway_moves_no_money():
    desk = two_gateways()
    payment_id = desk.pay()
    desk.send(m.Told("webhook", "spare", (charge(payment_id, "captured"),)), payment_id)
    assert (desk.status(payment_id), desk.balances(), desk.case_kinds) == ("pending", {}, ["wrong_gateway"])
