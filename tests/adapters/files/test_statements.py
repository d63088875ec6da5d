from contextlib import suppress
from datetime import date

import pytest

from domain.statements import BankLine, RefusedFileError, identified_lines, require_adds_up, utr_candidates, utr_token
from tests.adapters.files.samples import BANKS, CAMT, CLOSING, MOVES, MT940, OPENING, SAVINGS, UTR, xlsx

EVERY_FORMAT = BANKS | {"mt940": MT940, "camt": CAMT}
PLAIN = "Date,Narration,Debit,Credit,Balance\n"
KOTAK = "Transaction Date,Description,Amount,Dr / Cr,Balance,Dr / Cr\n"


def identities(statements):
    return [identity for _, _, identity in identified_lines(statements)]


def assert_is_the_sample(statements):
    [statement] = statements
    require_adds_up(statement)
    assert (statement.currency, statement.opening, statement.closing) == ("INR", OPENING, CLOSING)
    assert [(line.booked_on, line.amount) for line in statement.lines] == MOVES
    assert [utr_token(UTR) in utr_candidates(line) for line in statement.lines] == [True, False, False]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("bank", BANKS)
def test_a_table_reads_the_same_however_it_was_saved(read, bank, saving):
    assert_is_the_sample(read(SAVINGS[saving](BANKS[bank])))


@pytest.mark.parametrize("bank", BANKS)
def test_letter_case_changes_nothing(read, bank):
    assert_is_the_sample(read(BANKS[bank].lower()))


@pytest.mark.parametrize(
    "content",
    [
        MT940,
        "\ufeff" + MT940.replace("\n", "\r\n"),
        "A few words first\n\x01{1:F01X}{4:" + MT940.replace("-\n", "-}{5:}\x03"),
        MT940.replace("TAKEN", "ZURÜCK").encode("latin-1"),
        CAMT,
        CAMT.replace("<Cd>OPBD", "<Cd>PRCD").replace(".08", ".02"),
        CAMT.replace("<Cd>OPBD", "<Cd>OPAV"),  # the totals stand in for the opening balance
    ],
)
def test_mt940_and_camt_read_like_the_tables(read, content):
    assert_is_the_sample(read(content))


def test_the_account_is_taken_from_the_file(read):
    assert {name: read(text)[0].account for name, text in EVERY_FORMAT.items()} == dict.fromkeys(EVERY_FORMAT) | {
        **dict.fromkeys(["hdfc", "mt940", "camt"], "50200012345678"),
        **dict.fromkeys(["icici-current", "icici-retail"], "000405001234"),
        "sbi": "00000030012345678",
        "axis-retail": "912010012345678",
    }


def test_a_workbook_may_mix_dates_numbers_and_text_in_a_column(read):
    rows = [
        ["Date", "Narration", "Chq./Ref.No.", "Debit", "Credit", "Balance"],
        [date(2027, 2, 3), UTR, "", "", 134550, "2,34,550.00"],
        ["03/02/27", "IMPS", 603400000001, 582.05, "", 233967.94999999998],
        [46432, "CHARGES", "", "11.80", "", 233956.15000000002],
    ]
    assert_is_the_sample(statements := read(xlsx(rows)))
    assert statements[0].lines[1].reference == "603400000001"
    rows[2][2] = 6034000000011234567
    with pytest.raises(RefusedFileError, match="line 3: a spreadsheet has turned the reference into"):
        read(xlsx(rows))


def test_an_overdraft_is_negative(read):
    [statement] = read(KOTAK + "03-02-2027,A,150.00,DR,50.00,DR\n04-02-2027,B,20.00,CR,30.00,DR\n")
    assert (statement.opening, statement.closing) == (100_00, -30_00)


def test_a_mapping_reads_another_bank(read):
    text = "Posted;Memo;Value;Left\n2027-02-03;A;-1,250.50;749.50 Cr\n2027-02-04;B;-750;0.50 Dr\n"
    [statement] = read(text, "date=posted, narration=Memo, amount=Value, balance=Left, currency=usd, account=007")
    require_adds_up(statement)
    assert (statement.account, statement.currency, statement.opening, statement.closing) == ("007", "USD", 2000_00, -50)
    with pytest.raises(RefusedFileError, match="the header lacks: rest"):
        read(text, "date=Posted,amount=Value,balance=Rest")
    with pytest.raises(RefusedFileError, match="no opening balance"):
        require_adds_up(read(text, "date=Posted,amount=Value")[0])


def test_one_day_is_put_in_order_by_its_balances_then_by_its_times(read):
    newest_first = KOTAK + "03-02-2027 11:00,B,{}.00,DR,{}.00,CR\n03-02-2027 {},A,50.00,CR,150.00,CR\n"
    for figures in ((20, 130, "11:00"), (50, 100, "10:00")):
        assert [line.narration for line in read(newest_first.format(*figures))[0].lines] == ["A", "B"]
    with pytest.raises(RefusedFileError, match="both oldest and newest first"):
        read(newest_first.format(50, 100, "11:00"))


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("hdfc", "582.05", "582.50", "line 8: the balance is ₹2,33,967.95, but .* make ₹2,33,967.50"),
        ("hdfc", "593.85", "593.86", "line 14: the total of debits is given as ₹593.86"),
        ("hdfc", ",2,1,", ",3,1,", "line 16: the debit count is given as 3"),
        ("sbi", "1,00,000.00", "1,00,001.00", "line 5: the balance is"),
        ("axis-current", "593.85/", "593.00/", "line 6: the total of debits"),
        ("kotak", "INR 2,33,956.15", "INR 2,33,956.00", "line 5: the closing balance is ₹2,33,956.00"),
        ("axis-retail", "03-02-2027,-,NEFT", "02-03-2027,-,NEFT", "line 5: .* day and month exchanged"),
        ("mt940", "RC11", "RD11", "line 11: the closing balance is"),
        ("mt940", ":64:", ":90D:2INR593,00\n:64:", "line 12: the total of debits"),
        ("camt", "593.85", "593.00", "line 6: the total of debits"),
        ("camt", '"INR">11.8', '"USD">11.8', "line 10: the entry is in USD"),
    ],
)
def test_a_statement_that_does_not_add_up_is_read_but_cannot_be_imported(read, name, old, new, message):
    statements = read(EVERY_FORMAT[name].replace(old, new))
    assert len(statements[0].lines) == 3
    with pytest.raises(RefusedFileError, match=message):
        identities(statements)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("hdfc-delimited", "SELLER ONE", "SELLER, ONE", "line 4: the row has 8 cells"),
        ("hdfc", "0000603400000001", "6.034E+11", "line 8: a spreadsheet has turned the reference"),
        ("hdfc", "14/02/27,CH", "02/14/27,CH", "line 9: '02/14/27' is not a date"),
        ("hdfc", "14/02/27,CH", ",CH", "line 9: '' is not a date"),
        ("hdfc", "11.80,,", ",,", "line 9: the row has a date but no amount"),
        ("hdfc", "11.80,,", "11.80,1.00,", "line 9: the row has both a debit and a credit"),
        ("icici-current", "DR,11.80", "XX,11.80", "line 6: 'XX' does not say"),
        ("icici-current", "DR,11.80", ",11.80", "line 6: the amount is marked neither"),
        ("mt940", "582,05", "582.05", "line 8: .* not a valid MT940 field"),
        ("mt940", "582,05", "582,055", "line 8: .* more decimals"),
        ("mt940", ":61:2702030203D", ":61:27X2030203D", "line 8: .* not a valid MT940 field"),
        ("mt940", ":64:", ":61:270214C1,NTRFX\n:64:", "line 12: :61: is out of place"),
        ("camt", "<Document", '<!DOCTYPE d [<!ENTITY a "b">]><Document', "line 2: a DOCTYPE is not allowed"),
        ("camt", "582.05", "-582.05", "line 9: '-582.05' is not an amount"),
        ("camt", "PDNG", "WHAT", "line 11: the entry's status"),
        ("camt", "<Acct>", "<a>" * 100, "line 3: the XML is nested over 64 deep"),
    ],
)
def test_an_unreadable_statement_is_refused_by_line_and_cause(read, name, old, new, message):
    with pytest.raises(RefusedFileError, match=message):
        read(EVERY_FORMAT[name].replace(old, new))


@pytest.mark.parametrize("name", EVERY_FORMAT)
def test_a_statement_cut_inside_a_line_never_passes_with_that_line_lost_or_changed(read, name):
    text = EVERY_FORMAT[name]
    last = read(text)[0].lines[0 if name == "kotak" else -1]
    start = len("".join(text.splitlines(keepends=True)[: last.line_number - 1]))
    whole = identities(read(text))
    for end in range(start + 3, text.index("\n", start) + 1):
        with suppress(RefusedFileError):
            assert identities(read(text[:end])) == whole, text[start:end]


def test_hdfc_without_its_summary_is_cut_short(read):
    with pytest.raises(RefusedFileError, match="line 8: the statement's summary is missing"):
        read("".join(BANKS["hdfc"].splitlines(keepends=True)[:8]))


def test_a_line_has_one_identity_in_every_format(read):
    assert len({tuple(identities(read(text))) for text in EVERY_FORMAT.values()}) == 1


def test_twins_differ_while_an_overlapping_download_repeats_their_identities(read):
    days = [
        "02/02/27,SALE,,499.00,499.00\n",
        "03/02/27,SALE,,499.00,998.00\n03/02/27,BACK,499.00,,499.00\n" * 2,
        "04/02/27,SALE,,499.00,998.00\n",
    ]
    earlier, later = (identities(read(PLAIN + "".join(part))) for part in (days[:2], days[1:]))
    assert earlier[1:] == later[:-1]
    assert len({*earlier, *later}) == 6


def test_twins_on_two_pages_of_a_day_differ(read):
    page = ":20:A\n:25:1\n:60M:C270203INR0,\n:61:270203C5,NTRFX\n:61:270203D5,NTRFX\n:62M:C270203INR0,\n"
    assert len(set(identities(read(page * 2)))) == 4


@pytest.mark.parametrize(
    ("utr", "narration", "reference", "occurs"),
    [
        ("axiscn01", "NEFT*UTIB0000001*AXISCN01*GATEWAY", "", True),
        ("603400000001", "IMPS", "0000603400000001", True),
        ("003400000001", "IMPS", "3400000001", True),
        ("AXISCN01", "GATEWAY\nAXIS\nCN01\nREMARK", "", True),
        ("AXISCN01", "NEFT-AXISCN012", "", False),
        ("AXISCN01", "NEFT-AXIS", "CN01", False),
        ("0000", "IMPS", "0000", False),
    ],
)
def test_a_utr_is_found_only_as_a_whole_token(utr, narration, reference, occurs):
    line = BankLine(date(2027, 2, 3), 1, narration, reference, None, 1)
    assert (utr_token(utr) in utr_candidates(line)) is occurs
