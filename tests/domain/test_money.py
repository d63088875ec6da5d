from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.fees import Deductions, RateCard, RateRule, Rates, deduct, still_deducted
from domain.ids import is_id, new_id, slot_in, slot_of
from domain.ledger import Entry, Posting
from domain.money import MAX_AMOUNT, allocate, display, to_major, to_minor

NOW = datetime(2027, 4, 1, tzinfo=UTC)
amounts = st.integers(1, 50) | st.integers(1, MAX_AMOUNT)
any_rates = st.builds(Rates, *[st.integers(0, 10_000)] * 4)


def test_the_odd_paisa_goes_to_the_largest_remainder_and_then_to_the_earliest():
    assert allocate(10_010, [50, 45, 5]) == [5005, 4505, 500]
    assert allocate(2, [1, 1, 1]) == [1, 1, 0]


@given(amounts, st.lists(amounts, min_size=1, max_size=8))
def test_shares_add_up_and_none_is_a_paisa_from_its_due(amount, weights):
    shares = allocate(amount, weights)
    assert sum(shares) == amount
    assert all(
        abs(share * sum(weights) - amount * weight) < sum(weights)
        for share, weight in zip(shares, weights, strict=True)
    )


def test_the_worked_example_of_a_thousand_rupees():
    taken = deduct(100_000, 84_746, Rates(200, 1800, 50, 10))
    assert taken == Deductions(fee=2000, gst=360, tcs=424, tds=85)
    assert still_deducted(taken, 100_000, 40_000, return_fee=True) == Deductions(fee=1200, gst=216, tcs=254, tds=51)


@pytest.mark.parametrize(("amount", "fee"), [(24, 0), (25, 1), (74, 1), (75, 2)])
def test_a_fee_is_rounded_half_up(amount, fee):
    assert deduct(amount, amount, Rates(200)).fee == fee


@given(amounts, any_rates, st.data())
def test_deductions_never_exceed_what_is_left_of_a_sale_and_end_at_zero(amount, rates, data):
    taken, back = deduct(amount, amount, rates), data.draw(st.integers(0, amount))
    assert 0 <= still_deducted(taken, amount, back, return_fee=True).total <= amount - back
    assert still_deducted(taken, amount, amount, return_fee=True) == Deductions()


def test_the_narrowest_rule_in_force_wins_rate_by_rate():
    card, day = RateCard(Rates(200, 1800, 50, 10)), timedelta(days=1)
    card.add(RateRule(effective_from=NOW + day, tcs_bps=25))
    card.add(RateRule(effective_from=NOW, method="card", platform_bps=300))
    card.add(RateRule(effective_from=NOW, seller_id="s_1", platform_bps=100))
    assert card.rates("s_1", "card", NOW - day) == Rates(200, 1800, 50, 10)
    assert card.rates("s_2", "card", NOW) == Rates(300, 1800, 50, 10)
    assert card.rates("s_1", "card", NOW + day) == Rates(100, 1800, 25, 10)


@given(st.integers(-MAX_AMOUNT, MAX_AMOUNT), st.sampled_from(["INR", "JPY", "KWD"]))
def test_major_units_are_exact(minor, currency):
    assert to_minor(to_major(minor, currency), currency) == minor


@pytest.mark.parametrize("text", ["1.005", "NaN", "1e400"])
def test_what_is_not_whole_paise_is_refused(text):
    with pytest.raises(ValueError):
        to_minor(Decimal(text), "INR")


def test_amounts_are_shown_in_their_currencys_own_way():
    shown = [display(12_345_678_950), display(-5), display(1500, "JPY"), display(1500, "KWD")]
    assert shown == ["₹12,34,56,789.50", "-₹0.05", "JPY 1,500", "KWD 1.500"]


def test_an_unbalanced_posting_cannot_be_built():
    with pytest.raises(ValueError, match="does not balance"):
        Posting("x:1", "capture", 0, "INR", NOW, (Entry("bank", 100), Entry("fee_income", -99)))


def test_slots_never_change_and_are_readable_from_an_id():
    payment_id = new_id("pay", slot_of("ord_512"), NOW, lambda bits: 2**bits - 1)
    assert slot_in(payment_id) == slot_of("ord_512") == 136
    assert is_id(payment_id, "pay") and not is_id(payment_id, "rf") and not is_id(payment_id + "\n", "pay")
    assert payment_id < new_id("pay", 0, NOW + timedelta(milliseconds=2), lambda bits: 0)
