"""Which bank lines people and rules have explained, and how much of that is posted."""

from collections.abc import Sequence

from domain.recon.explanations import Explanation
from storage.batching import Rows
from storage.database import Connection, Database
from storage.recon import Row

_COLUMNS = ", ".join(Explanation.__struct_fields__)
# A journal's lines go together, since the rest of them would no longer come to its amount.
_FORGET = """
    with named as (select id, explanation_id from bank_lines where id = any($1) and explanation_id is not null),
    freed as (
        select id, slot, explanation_id, amount from bank_lines where id in (select id from named)
        union select id, slot, explanation_id, amount from bank_lines
        where explained_as = 'journal' and explanation_id in (select explanation_id from named)
    ), lines as (
        update bank_lines as old set explained_as = null, explanation_id = null
        from freed where (old.id, old.slot) = (freed.id, freed.slot)
    )
    update bank_explanations as old set lines = old.lines - lost.lines, amount = old.amount - lost.amount
    from (select explanation_id, count(*) as lines, sum(amount) as amount from freed group by 1) as lost
    where old.id = explanation_id"""
_BOOKED = Rows(
    "booked_explanations",
    "id int8, postings int4, booked int8",
    (
        """update bank_explanations as old set postings = new.postings, booked = new.booked
        from booked_explanations as new where old.id = new.id""",
    ),
)


async def forget_lines(connection: Connection, line_ids: Sequence[int]) -> None:
    """Whatever people or rules said of these lines no longer holds. `hisaab.recon.bank.book` then posts that."""
    await connection.execute(_FORGET, line_ids)


async def unlink_reversed_journals(connection: Connection) -> None:
    line_ids = await connection.fetchval(
        """select array(
            select line.id from bank_explanations as link join bank_lines as line on explanation_id = link.id
            where journal_id in (select reverses from journals where status = 'posted')
        )"""
    )
    await forget_lines(connection, line_ids)


async def unbooked(database: Database) -> list[tuple[Explanation, int, int]]:
    """Each with the number of its postings and their sum."""
    query = f"select postings, booked, {_COLUMNS} from bank_explanations where account is not null and amount <> booked"
    return [(Explanation(*row[2:]), row[0], row[1]) for row in await database.fetch(query)]


def booked(explanation: Explanation, postings: int) -> Row:
    """Commits with its posting, whose reference is the fence."""
    return _BOOKED, (explanation.id, postings, explanation.amount)
