"""Bank statements' accounts and lines."""

from collections.abc import Sequence
from datetime import date

from msgspec import Struct
from msgspec.structs import astuple

from domain.ids import slot_of
from domain.recon.accounts import Account
from domain.statements import BankLine
from storage.database import Connection, Database

_LINE_COLUMNS = "slot account_id file_id line_number booked_on amount currency narration reference tokens"


class Unexplained(Struct, frozen=True):
    id: int
    account: str | None
    booked_on: date
    amount: int
    currency: str
    narration: str
    reference: str
    file_id: int
    line_number: int


async def accounts(connection: Connection) -> list[Account]:
    query = "select id, number, currency, opening, closing, first_day, last_day from statement_accounts"
    return [Account(*row) for row in await connection.fetch(query)]


async def keep_account(connection: Connection, account: Account) -> None:
    await connection.execute(
        """insert into statement_accounts values ($1, $2, $3, $4, $5, $6, $7)
        on conflict (id) do update set number = $2, opening = $4, closing = $5, first_day = $6, last_day = $7""",
        *astuple(account),
    )


async def claim_lines(connection: Connection, account_id: int, identities: Sequence[str]) -> set[str]:
    """Returns those that are new."""
    added = await connection.fetch(
        """insert into bank_line_keys select $1, * from unnest($2::text[], $3::int2[])
        on conflict do nothing returning identity""",
        account_id,
        identities,
        list(map(slot_of, identities)),
    )
    return {row[0] for row in added}


async def add_lines(
    connection: Connection, account: Account, file_id: int, lines: Sequence[tuple[str, BankLine, list[str]]]
) -> None:
    """Each line comes with its identity and the words that could be a UTR."""
    rows = (
        (
            slot_of(identity), account.id, file_id, line.line_number, line.booked_on, line.amount, account.currency,
            line.narration.replace("\0", ""), line.reference.replace("\0", ""), tokens,
        )
        for identity, line, tokens in lines
    )  # fmt: skip
    await connection.copy_records_to_table("bank_lines", columns=_LINE_COLUMNS.split(), records=rows)


async def reach(database: Database) -> dict[str, date]:
    """The last day that statements cover, by currency."""
    rows = await database.fetch("select currency, max(last_day) from statement_accounts group by 1")
    return {row[0]: row[1] for row in rows}


async def count_unexplained(database: Database) -> int:
    count: int = await database.value("select count(*) from bank_lines where explained_as is null")
    return count


async def unexplained(database: Database, limit: int) -> list[Unexplained]:
    rows = await database.fetch(
        """select line.id, number, booked_on, amount, line.currency, narration, reference, file_id, line_number
        from bank_lines as line join statement_accounts as account on account.id = account_id
        where explained_as is null order by line.id desc limit $1""",
        limit,
    )
    return [Unexplained(*row) for row in rows]
