"""One item that an adapter cannot read hides no other, in a list or in a look-up."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.gateways.answers import well_formed
from domain.gateway_messages import ids_in
from tests.adapters.gateways.conftest import VENDORS
from tests.adapters.gateways.fakes.server import Fake, Reply
from tests.adapters.gateways.rig import AMOUNT, new_refund, new_transfer, now, told


@pytest.mark.parametrize("kind", ["razorpay"])
async def test_razorpays_lists_each_go_on_past_an_odd_item(rig, gateway, fake):
    odd, plain = await rig.approved(), await rig.approved()
    for payment in (odd, plain):
        await fake.refund_on_dashboard(payment.id, 300)
        await fake.dispute(payment.id, 500)
        await gateway.payout(new_transfer(700))
    spoiled = [next(iter(rows.values())) for rows in (fake.payments, fake.refunds, fake.disputes, fake.payouts)]
    changes = [{"status": "flagged"}, {"payment_id": "pay_gone"}, {"amount": None}, {"currency": "inr"}]
    for row, change in zip(spoiled, changes, strict=True):
        row |= change
    pages = await rig.pages_of_changes()
    reports = [report for page in pages for report in page.reports]
    assert told(reports) == [("captured", AMOUNT), ("succeeded", 300), ("open", 500), ("pending", 700)]
    assert [ids_in(item.message)[0] for page in pages for item in page.unreadable] == [row["id"] for row in spoiled]


@pytest.mark.parametrize("kind", ["stripe"])
async def test_stripes_events_go_on_past_an_odd_one(rig, fake):
    odd, _ = await rig.approved(), await rig.approved()
    fake.tell("payment_intent.succeeded", fake.intent_of(odd.id) | {"status": "flagged"})
    fake.tell("refund.created", {}, livemode=None)
    (page,) = await rig.pages_of_changes()
    assert (told(page.reports), len(page.unreadable)) == ([("captured", AMOUNT)] * 2, 2)
    assert odd.id in ids_in(page.unreadable[0].message)


@pytest.mark.parametrize("kind", VENDORS)
async def test_an_odd_refund_hides_no_capture_and_may_be_the_refund_that_is_looked_for(rig, gateway, fake, kind):
    payment = await rig.approved()
    await fake.refund_on_dashboard(payment.id, 300)
    (refund,) = fake.refunds.values() if kind == "razorpay" else fake.refunds
    refund["refund_status" if kind == "cashfree" else "status"] = "flagged"
    found = await gateway.find_charge(payment)
    assert (told(found.reports), len(found.unreadable)) == ([("captured", AMOUNT)], 1)
    assert (await gateway.find_refund(payment, new_refund(origin="gateway"))).unreadable


@pytest.mark.parametrize("kind", ["bridge"])
@pytest.mark.parametrize("odd", [rb'"Asha \ud83d"', b'"Asha \xe0\xa4"', b"[" * 50_000 + b"]" * 50_000], ids=len)
async def test_a_broken_character_or_endless_nesting_in_a_field_spoils_no_page_and_no_event(rig, fake, odd):
    charge = b'{"name":%b,"id":"ch_1","status":"authorized","amount":100,"currency":"INR"}' % odd
    async with Fake() as own:
        own.script(".*", Reply(200, b'{"data":[%b]}' % charge))
        page = await rig.another(url=own.url).changes(now(), None)
    event = rig.read(fake.sign(b'{"sent_at":%d,"type":"charge","data":%b}' % (now().timestamp(), charge)))
    assert told(page.reports) == told(event.reports) == [("authorized", 100)]


texts = st.text('\\"[]{}ud83\U0001f64f', max_size=8)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.recursive(texts, lambda inner: st.lists(inner) | st.dictionaries(texts, inner), max_leaves=8))
def test_mending_a_document_changes_nothing_that_was_sound(sound):
    assert json.loads(well_formed(json.dumps([sound, "\\\udc00", sound]).encode())) == [sound, "\\\ufffd", sound]
