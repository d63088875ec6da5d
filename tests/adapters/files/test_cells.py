from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.files.cells import amount, day, optional_id
from domain.money import display, to_major

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)


@seeded
@given(st.integers(-(10**15) + 1, 10**15 - 1))
def test_every_spelling_of_an_amount_gives_the_same_paise(paise):
    major = to_major(paise, "INR")
    spellings = [
        str(major),
        f"{major:,}",
        f"{major.normalize():f}",
        f"{major:.4f}",
        f" Rs. {major}/- ",
        f"{major} INR",
        display(paise),
        str(major).replace(".", ",").replace("-", "−"),
        f"({-major:,})" if paise < 0 else f"+{major}",
        f"{-major}-" if paise < 0 else f"₹\xa0{major}",
    ]
    assert [amount(text, "INR") for text in spellings] == [paise] * len(spellings)


@seeded
@given(st.text("0123456789.-+e_ ", max_size=8), st.sampled_from([("JPY", 1), ("INR", 100), ("KWD", 1000)]))
def test_a_plain_number_is_read_exactly_or_refused(text, unit):
    try:
        minor = amount(text, unit[0])
    except ValueError:
        return
    plain = text.replace(" ", "")
    assert minor == (-Decimal(plain[:-1]) if plain.endswith("-") else Decimal(plain)) * unit[1]


def test_an_overdraft_with_a_comma_after_its_sign_is_negative():
    assert amount("-,12,34,567.80", "INR") == -12_34_567_80


@pytest.mark.parametrize(
    "text", ["", "-", "1.005", "1.500", "1,2,3", "12,34.00", "1e3", "NaN", "$5.00", "--5", "1_0.00", "9" * 14 + ".00"]
)
def test_a_doubtful_amount_is_refused(text):
    with pytest.raises(ValueError, match="not an amount"):
        amount(text, "INR")


def test_a_comma_before_three_digits_is_doubtful_only_where_money_has_three_decimals():
    assert (amount("1,500", "INR"), amount("1.500", "KWD")) == (150_000, 1500)
    with pytest.raises(ValueError, match="decimals or a group"):
        amount("1,500", "KWD")


@seeded
@given(st.dates(date(2000, 1, 1), date(2068, 12, 31)))
def test_every_spelling_of_a_date_gives_the_same_day(when):
    formats = ["%F", "%d/%m/%y", "%d-%m-%Y 23:59:59", "%d.%m.%Y", "%d/%b/%Y 12:01 AM", "%d %B %Y", "%b %d, %Y"]
    spellings = [when.strftime(pattern) for pattern in formats] + [f"{(when - date(1899, 12, 30)).days}.99"]
    assert {day(text) for text in spellings} == {when}


def test_a_time_with_a_zone_falls_on_its_indian_day():
    assert [day(f"2027-03-31T18:{minute}:00Z") for minute in (29, 30)] == [date(2027, 3, 31), date(2027, 4, 1)]


@pytest.mark.parametrize("text", ["02/14/2027", "30/02/2027", "03/02/202", "03/02", "1801612800", "3 Fbr 2027", ""])
def test_a_month_first_or_broken_date_is_refused(text):
    with pytest.raises(ValueError, match="not a date"):
        day(text)


def test_an_id_keeps_its_leading_zeros():
    assert {optional_id(text, "UTR") for text in ("0012345", " 0012345 ", "'0012345", '="0012345"')} == {"0012345"}
