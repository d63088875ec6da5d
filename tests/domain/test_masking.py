from itertools import accumulate, pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from domain.masking import is_card_number, mask, mask_cards

LAYOUTS = [
    *((first, (4, 4, 4, 4)) for first in ("4", "51", "2221", "60", "6521", "81")),
    *(("4", groups) for groups in ((16,), (13,), (19,), (8, 8), (4, 3, 3, 3), (4, 4, 4, 1), (4, 4, 4, 4, 3))),
    *(("37", groups) for groups in ((15,), (4, 6, 5), (4, 4, 4, 3))),
    ("36", (4, 6, 4)),
    ("50", (6, 13)),
]
amounts = st.integers(1, 9_999_999).map(str)


def digits(count):
    return st.text("0123456789", min_size=count, max_size=count)


def with_check_digit(text):
    return next(text + last for last in "0123456789" if is_card_number(text + last))


@st.composite
def cards(draw):
    first, groups = draw(st.sampled_from(LAYOUTS))
    number = with_check_digit(first + draw(digits(sum(groups) - len(first) - 1)))
    return draw(st.sampled_from(" -")).join(number[start:end] for start, end in pairwise((0, *accumulate(groups))))


@given(cards(), st.lists(amounts, max_size=2), st.lists(digits(3) | digits(4) | amounts, max_size=2))
@example("4111 1111 1111 1111", ["10"] * 125, [])
def test_a_card_in_a_usual_grouping_is_masked_beside_a_cvv_or_an_amount(card, before, after):
    text = " ".join(["card", *before, card, *after, "rupees"])
    masked = mask_cards(text)
    hidden = sum(map(str.isdigit, text)) - sum(map(str.isdigit, masked))
    assert card not in masked and hidden >= sum(map(str.isdigit, card)) - 4


@given(digits(12), amounts, st.sampled_from(["RRN {0} {1} rupees", "Rs {1} {0}", "UTR {0}-{1}", "2027-01-04 {0} {1}"]))
@example("709588378862", "50", "RRN {0} {1} rupees")
def test_a_banks_reference_survives_beside_an_amount_even_if_together_they_pass_for_a_card(rrn, amount, form):
    text = form.format(rrn, with_check_digit((rrn + amount)[:18])[12:])
    assert mask_cards(text) == mask(text) == text


def test_the_reference_of_a_note_survives():
    assert mask_cards("RRN 709588378862 500 rupees") == "RRN 709588378862 500 rupees"


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Invalid contact 9876543210.", "Invalid contact ******3210."),
        ("call +91 98765 43210 or 09876543210", "call ******3210 or ******3210"),
        ("GET /v1/search?q=%2B919876543210", "GET /v1/search?q=******3210"),
        ("PAN AAPFU0939F, GSTIN 27AAPFU0939F1ZV", "PAN ******939F, GSTIN 27******939F1ZV"),
    ],
)
def test_logs_and_gateways_reasons_keep_no_mobile_number_or_pan(text, masked):
    assert mask(text) == masked
