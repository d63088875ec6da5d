from datetime import UTC, date, datetime

from tests import clocks
from tests.adapters.files.samples import GATEWAYS


async def test_a_spreadsheets_date_is_stored_by_its_only_meaning_that_is_not_in_the_future(office):
    clocks.travel_to(datetime(2027, 1, 4, 12, tzinfo=UTC))
    await office.take(GATEWAYS["bridge"].replace("2027-02-03", "1/4/2027"))
    await office.take_statement("Date,Narration,Debit,Credit,Balance\n1/4/2027,NEFT,,594.10,594.10\n")
    async with office.database.transaction() as connection:
        days = await connection.fetch(
            "select settled_on from settlement_batches union all select booked_on from bank_lines"
        )
    assert [day for (day,) in days] == [date(2027, 1, 4)] * 2
