"""Downloads of one account overlap, in any order and any format."""

from collections import Counter
from datetime import timedelta
from itertools import pairwise
from random import Random

import pytest

from domain.statements import RefusedFileError
from tests.recon.downloads import accounts, download, stored_lines

TABLES = "bank_lines bank_line_keys bank_line_repeats statement_accounts statement_coverage source_chunks source_files"
ONE, TWO = (3, 500, "NEFT-AXISCN0000000001-GATEWAY"), (3, 500, "NEFT-AXISCN0000000002-GATEWAY")
RECALL, FEE = (3, -500, "RETURN-AXISCN0000000001"), (4, -18, "SMS CHARGES")
ASHA, RAVI = (3, 500, "CLG/ASHA STORES"), (3, 500, "CLG/RAVI TRADERS")


def cut(line, width):
    return *line[:2], line[2][:width]


@pytest.mark.parametrize(
    ("first", "second", "lines"),
    [
        ((0, [ONE, (3, 70, "B")]), (0, [(3, 70, "B"), ONE, FEE]), [ONE, (3, 70, "B"), FEE]),
        ((0, [ONE]), (0, [TWO, ONE]), [ONE, TWO]),
        ((0, [cut(ONE, 21)]), (0, [TWO, ONE]), [cut(ONE, 21), TWO]),
        ((0, [(3, 500, "TO AXISCN00\n00000001")]), (0, [TWO, ONE]), [(3, 500, "TO AXISCN00\n00000001"), TWO]),
        ((0, [cut(ASHA, 7)]), (0, [RAVI, ASHA]), [cut(ASHA, 7), RAVI]),
        ((0, [ASHA]), (500, [ASHA]), [ASHA, ASHA]),
        ((500, [ASHA, FEE]), (0, [ASHA]), [ASHA, ASHA, FEE]),
        ((0, [ONE, RECALL]), (0, [TWO]), [ONE, RECALL, TWO]),
        ((0, [ONE, RECALL]), (0, [ONE, ONE, RECALL]), [ONE, ONE, RECALL]),
        ((0, [ONE, TWO]), (500, [TWO, ASHA]), [ONE, TWO, ASHA]),
        ((500, [TWO]), (-9, [(2, 9, "A"), TWO, ASHA, ONE, FEE]), [(2, 9, "A"), ONE, TWO, ASHA, FEE]),
    ],
    ids=[
        "a reordered day", "a new twin listed first", "a cut narration", "a wrapped UTR", "cut names",
        "a true twin after it", "a true twin before it", "another credit after a recall", "the same credit again",
        "from the middle of a day", "around part of a reordered day",
    ],
)  # fmt: skip
async def test_each_line_is_stored_once_with_its_own_words(office, first, second, lines):
    for opening, part in (first, second):
        await office.take_statement(download(opening, part))
    assert await stored_lines(office) == sorted(lines)


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        ([ONE], [TWO, FEE], "does not follow on"),
        ([ASHA], [RAVI, FEE], "does not follow on"),
        ([cut(ONE, 12)], [TWO, ONE], "does not tell which of them is new"),
        ([ASHA, (3, -500, "SWEEP")], [(3, 500, "BY CHEQUE"), (3, -500, "SWEEP")], "may be a stored line or a new one"),
    ],
)
async def test_a_new_line_is_never_taken_for_a_stored_one(office, first, second, cause):
    await office.take_statement(download(0, first))
    with pytest.raises(RefusedFileError, match=rf"line \d+: .*{cause}"):
        await office.take_statement(download(0, second))
    assert await stored_lines(office) == sorted(first)


async def test_a_day_that_nets_to_nothing_fits_between_its_neighbours_and_no_other_does(office):
    await office.take_statement(download(0, [(2, 70, "A")]))
    await office.take_statement(download(70, [FEE]))
    with pytest.raises(RefusedFileError, match="does not follow on"):
        await office.take_statement(download(70, [ONE]))
    assert await office.take_statement(download(70, [ONE, RECALL])) == 2
    assert await accounts(office) == [(0, 2, 52, 4)]


async def test_a_statement_with_a_day_in_the_future_is_refused(office):
    row = "Date,Narration,Debit,Credit,Balance\n{:%d-%b-%Y},A,,5.00,5.00\n"
    with pytest.raises(RefusedFileError, match=r"line 2: .* is in the future"):
        await office.take_statement(row.format(office.today + timedelta(2)))
    assert [await office.count(table) for table in ("source_files", "statement_accounts")] == [0, 0]
    assert await office.take_statement(row.format(office.today)) == 1


async def test_a_statement_without_lines_covers_its_period_if_its_balance_is_the_accounts(office):
    period = "Statement From : 05/02/2026 To : 19/02/2026\n"
    await office.take_statement(download(0, [ONE]))
    with pytest.raises(RefusedFileError, match="does not follow on"):
        await office.take_statement(download(400, [], heading=period))
    assert await office.take_statement(download(500, [], heading=period)) == 0
    assert await accounts(office) == [(0, 3, 500, 19)]
    assert await office.take_statement(download(500, [(19, 70, "LATER THAT DAY")])) == 1


def true_history(random):
    """Few amounts, so that there are many twins. Some have a UTR of their own, and some credits are recalled."""
    lines = [(1, 9000, "OWN FUNDS")]
    for day in range(2, 6):
        for _ in range(random.randrange(5)):
            amount, utr = random.choice([500, 500, 70, -300]), f"NEFT-AXISCN{random.randrange(10**10):010}-GATEWAY"
            line = day, amount, random.choice([utr, utr, "CASH AT BRANCH"])
            lines += random.choice([[line], [line], [line], [line, (day, -amount, f"RETURN-{line[2]}"), line]])
    return [*lines, (6, -18, "SMS CHARGES")]


def may_cut(line, following, whole_days):
    """Never next to a recall: nothing in the parts could show whether a credit and its recall lie between them."""
    return line[0] != following[0] or not (whole_days or "RETURN" in line[2] + following[2])


def some_download(random, history, start, end):
    lines, width = history[start:end], random.choice([None, None, 28])
    random.shuffle(lines)
    return sum(line[1] for line in history[:start]), [
        cut(line, width) for line in sorted(lines, key=lambda line: line[0])
    ]


@pytest.mark.parametrize("whole_days", [True, False])
async def test_any_cutting_of_a_history_into_reordered_downloads_gives_that_history(office, whole_days):
    """Downloads of whole days are never in doubt. Parts of days may be refused, until the whole history comes."""
    for seed in range(15):
        for table in TABLES.split():
            await office.database.fetch(f"delete from {table}")
        random = Random(seed)
        history = true_history(random)
        truth = Counter(cut(line, 28) for line in history)
        inner = [at for at in range(1, len(history)) if may_cut(history[at - 1], history[at], whole_days)]
        ends = [0, *sorted(random.sample(inner, min(3, len(inner)))), len(history)]
        parts = [
            *pairwise(ends),
            *(sorted(random.sample([0, *inner, len(history)], 2)) for _ in "abc"),
        ]
        random.shuffle(parts)
        waiting = [some_download(random, history, *part) for part in parts]
        for _ in parts:
            for opening, lines in list(waiting):
                try:
                    await office.take_statement(download(opening, lines))
                except RefusedFileError:
                    continue
                waiting.remove((opening, lines))
                stored = Counter(cut(line, 28) for line in await stored_lines(office))
                assert Counter(cut(line, 28) for line in lines) <= stored <= truth, (
                    seed,
                    parts,
                    history,
                    opening,
                    lines,
                )
        if not whole_days:
            await office.take_statement(download(*some_download(random, history, 0, len(history)), heading=f"{seed}\n"))
        assert not (whole_days and waiting), seed
        assert Counter(cut(line, 28) for line in await stored_lines(office)) == truth, seed
        assert await accounts(office) == [(0, 1, sum(line[1] for line in history), 6)], seed
