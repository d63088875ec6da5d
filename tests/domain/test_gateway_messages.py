import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.gateway_messages import _PARTS, _SCALARS, MAX_MESSAGE_BYTES, NOT_JSON, scrub
from domain.gateway_text import without_personal_data

CHARGE = b'{"id":"ch_1","reference":"pay_1","status":"captured","amount":1150.290,"rrn":"709588378862"}'
PERSONAL = CHARGE[:-1] + b',\n "mobile": "9876543210", "notes": {"id": "Asha"}, "order_id": "wallet:asha"}'


def test_what_explains_a_payment_is_kept_as_it_was_written():
    assert scrub(CHARGE) == CHARGE


def test_each_of_several_documents_is_scrubbed_and_a_cut_one_is_dropped():
    kept = CHARGE[:-1] + b',"notes":{},"order_id":"***"}'
    stored = b"\n".join([PERSONAL, b"", b"(not kept: it is not JSON, and may hold card data)", PERSONAL, PERSONAL[:-9]])
    assert scrub(stored).split(b"\n") == [kept, NOT_JSON, kept, NOT_JSON]
    assert [scrub(each) for each in (b"", b"<p>Asha</p>", b'"Asha"', b"9876543210 x")] == [
        b"",
        NOT_JSON,
        b"null",
        NOT_JSON,
    ]


def test_the_id_of_a_saved_card_is_not_kept_even_as_an_events_subject():
    event = {"type": "payment_method.attached", "data": {"object": {"id": "pm_1Nx8", "customer": "cus_9"}}}
    assert json.loads(scrub(json.dumps(event).encode()))["data"] == {"object": {"id": "***"}}


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("Your card was declined.", "Your card was declined."),
        ("INSUFFICIENT FUNDS (U30)", "INSUFFICIENT FUNDS (U30)"),
        ("card_velocity_exceeded", "card_velocity_exceeded"),
        ("ZM", "ZM"),
        ("Payer ASHA RAO, asha@okbank, +91 98765 43210 is blocked", "Payer *** is blocked"),
        ("No such card: 'pm_1Nx8' from 203.0.113.7 or 2001:db8::1", "No such card: *** from *** or ***"),
        ("name आशा\x00 \ud800 mismatch", "name *** mismatch"),
    ],
)
def test_free_text_keeps_only_known_words_and_codes(said, kept):
    assert without_personal_data(said) == kept


PRIVATE = ["Asha Rao", "asha@okbank", "+91 98765 43210", "203.0.113.7", "token_Kx81", "pi_1_secret_2", "a\x00\ud800"]
names = st.sampled_from([*_SCALARS, *_PARTS, *_PARTS, "customer", "Asha Rao"])
values = st.recursive(
    st.sampled_from([*PRIVATE, *(f"declined for {each} today " * 30 for each in PRIVATE), None, 1.5, float("nan")]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(names, inner, max_size=5),
    max_leaves=12,
)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.dictionaries(names, values, max_size=5), max_size=3), st.none() | st.integers(0, 300))
def test_personal_data_survives_under_no_name_and_scrubbing_again_changes_nothing(documents, cut):
    kept = scrub("\n".join(json.dumps(each, indent=1) for each in documents).encode()[:cut])
    for part in (b"sha", b"Rao", b"98765", b"113.7", b"Kx81", b"secret", b"\\u"):
        assert part not in kept
    assert scrub(kept) == kept and len(kept) <= MAX_MESSAGE_BYTES
