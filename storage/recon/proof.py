"""The facts that the bank's statements and the ledger are compared by."""

from domain import ledger
from domain.recon.proof import BankAccount, BankBook, JournalEntry
from storage.batching import Rows
from storage.database import Connection
from storage.recon import Row

_IS_BANK = "account collate \"C\" between '{}' and '{}'".format(*ledger.span(ledger.BANK))
_ACCOUNTS = """
    select id, currency, number, first_day, last_day, coalesce(opening, 0), coalesce(closing, 0), coalesce(lines, 0),
        coalesce(amount, 0), coalesce(postings, 0), coalesce(assigned, 0)
    from statement_accounts
    full join (select account_id as id, * from bank_assignments) as assignment using (id, currency)
    left join (
        select account_id as id, currency, count(*) as lines, sum(amount)::int8 as amount
        from bank_lines where explained_as is null group by 1, 2
    ) as unexplained using (id, currency)
    order by id"""
# A linked line counts against its own account's entry if the journal has one, and otherwise against plain `bank`'s.
_JOURNAL_ENTRIES = f"""
    with entries as (
        select coalesce(reverses, id) as id, account, sum((entry ->> 1)::int8)::int8 as amount,
            bool_or(strpos(posting::text, '["{ledger.OPENING_BALANCES}"') > 0) as loads_opening
        from journal_parts join journals on id = journal_id and number <= (state ->> 'parts_posted')::int,
            json_array_elements(postings) as posting, json_array_elements(posting) as entry,
            lateral (select entry ->> 0 as account) as named
        where strpos(postings::text, '["bank') > 0 and {_IS_BANK} group by 1, 2
    ), linked as (
        select journal_id as id, coalesce(own.account, '{ledger.BANK}') as account, sum(line.amount)::int8 as linked
        from bank_explanations as link join bank_lines as line on explanation_id = link.id
        left join entries as own on (own.id, own.account) = (journal_id, '{ledger.BANK_ACCOUNT}' || account_id)
        where journal_id is not null group by 1, 2
    )
    select id, account, state ->> 'currency', coalesce(amount, 0), coalesce(linked, 0),
        loads_opening or state ->> 'kind' = 'opening_balance', (state ->> 'decided_at')::timestamptz, state ->> 'memo'
    from entries full join linked using (id, account) join journals using (id)
    where amount <> 0 or linked <> 0 order by 1, 2"""
_ASSIGNED = Rows(
    "new_assignments",
    "account_id int8, currency text, postings int4, assigned int8",
    (
        """insert into bank_assignments select account_id, currency, postings, assigned from new_assignments
        on conflict (account_id, currency) do update set postings = excluded.postings, assigned = excluded.assigned""",
    ),
)


async def bank_books(connection: Connection) -> dict[str, BankBook]:
    """By currency."""
    accounts = [BankAccount(*row) for row in await connection.fetch(_ACCOUNTS)]
    entries = [JournalEntry(*row) for row in await connection.fetch(_JOURNAL_ENTRIES)]
    return {
        currency: BankBook(
            currency,
            [each for each in accounts if each.currency == currency],
            [each for each in entries if each.currency == currency],
        )
        for currency in sorted({each.currency for each in accounts} | {each.currency for each in entries})
    }


def assigned(account: BankAccount, amount: int) -> Row:
    """Commits with its posting, whose reference is the fence."""
    return _ASSIGNED, (account.id, account.currency, account.postings + 1, account.assigned + amount)
