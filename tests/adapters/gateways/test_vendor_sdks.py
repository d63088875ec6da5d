"""The vendors' own SDKs as judges. Only their verifiers and models are used: none of them makes a request."""

import json
import warnings
from datetime import UTC, datetime

import pytest
import razorpay
import stripe
from multidict import CIMultiDict
from stripe import params

from adapters.gateways.stripe import entities
from adapters.gateways.stripe.gateway import API_VERSION
from domain.refusal import Refusal
from tests.adapters.gateways.fakes.server import Event, encode
from tests.adapters.gateways.fakes.stripe import form_of
from tests.adapters.gateways.rig import learn, new_refund

with warnings.catch_warnings(action="ignore"):  # it uses much that pydantic has deprecated
    from cashfree_pg.api_client import Cashfree
    from cashfree_pg.models.create_order_request import CreateOrderRequest
    from cashfree_pg.models.order_create_refund_request import OrderCreateRefundRequest
    from cashfree_pg.models.order_entity import OrderEntity
    from cashfree_pg.models.pay_order_request import PayOrderRequest
    from cashfree_pg.models.payment_entity import PaymentEntity


def sdk_accepts(kind, event, secret):
    headers, body = event.headers, event.body.decode()
    try:
        if kind == "razorpay":
            razorpay.Utility().verify_webhook_signature(body, headers["X-Razorpay-Signature"], secret)
        elif kind == "stripe":
            stripe.Webhook.construct_event(body, headers["Stripe-Signature"], secret)
        else:
            verify = Cashfree(Cashfree.SANDBOX, "client-id", secret).PGVerifyWebhookSignature
            verify(headers["x-webhook-signature"], body, headers["x-webhook-timestamp"])
    except Exception as error:  # Cashfree's raises a bare one
        assert "signature" in f"{error!r}".lower()
        return False
    return True


def we_accept(rig, event):
    try:
        rig.read(event)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("kind", ["razorpay", "cashfree", "stripe"])
async def test_we_accept_the_signatures_that_the_sdk_accepts_and_no_others(rig, fake, kind):
    await fake.approve((await rig.started()).id)
    body = (await fake.events())[-1].body[:-1] + ', "remark": "धन्यवाद ₹170.00 🙏 a\\/b"}'.encode()
    good = fake.sign(body)
    shouted = CIMultiDict({name: value.upper() for name, value in good.headers.items()})
    bad = [
        Event(good.headers, body.replace(b"170.00", b"170")),
        Event(good.headers, body + b"\n"),
        Event(shouted, body),
    ]
    events = [good, *bad, fake.sign(body, secret="another"), fake.sign(body, secret=fake.secret[6:])]
    verdicts = [(sdk_accepts(kind, event, fake.secret), we_accept(rig, event)) for event in events]
    assert verdicts == [(True, True)] + [(False, False)] * 5


@pytest.mark.parametrize("kind", ["stripe"])
async def test_we_accept_what_stripes_sdk_signs(gateway, fake):
    header = stripe.WebhookSignature.generate_signature_header('{"id":"evt_1"}', fake.secret, 1_700_000_000)
    then = datetime.fromtimestamp(1_700_000_000, UTC)
    assert gateway.read_webhook({"Stripe-Signature": header}, b'{"id":"evt_1"}', then).event_id == "evt_1"


@pytest.mark.parametrize("kind", ["stripe"])
async def test_stripes_sdk_knows_our_version_events_and_every_field_that_we_send(rig, gateway, fake):
    payment = await rig.approved(capture="manual")
    learn(payment, await gateway.capture(payment))
    await gateway.refund(payment, new_refund())
    known = {
        "/payment_intents": params.PaymentIntentCreateParams,
        ".*/confirm": params.PaymentIntentConfirmParams,
        ".*/capture": params.PaymentIntentCaptureParams,
        "/refunds": params.RefundCreateParams,
    }
    for path, fields in known.items():
        (request,) = fake.sent(f"POST {path}")
        sent = {name.partition("[")[0] for name, value in form_of(request).items() if value}
        assert sent and sent <= fields.__annotations__.keys()
    assert stripe.api_version == API_VERSION
    events = str(params.WebhookEndpointCreateParams.__annotations__["enabled_events"])
    assert [name for name in entities.EVENTS if f"'{name}'" not in events] == []


def without_nulls(value):
    if isinstance(value, dict):
        return {name: without_nulls(each) for name, each in value.items() if each is not None}
    return value


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore:Pydantic serializer")
@pytest.mark.parametrize("kind", ["cashfree"])
async def test_cashfrees_models_take_what_we_send_whole_and_what_the_fake_answers(rig, gateway, fake):
    for flow in ("intent", "qr", "collect"):
        await rig.started("upi", flow=flow, vpa="asha@okbank")
    await gateway.refund(await rig.approved(), new_refund())
    known = {"/orders": CreateOrderRequest, "/orders/sessions": PayOrderRequest, ".*/refunds": OrderCreateRefundRequest}
    for path, model in known.items():
        assert fake.sent(f"POST {path}")
        for request in fake.sent(f"POST {path}"):
            assert without_nulls(model.from_json(request.body).to_dict()) == json.loads(request.body)
    for model, rows in ((OrderEntity, fake.orders.values()), (PaymentEntity, fake.payments)):
        assert all(model.from_json(encode(row)).order_id == row["order_id"] for row in rows)
