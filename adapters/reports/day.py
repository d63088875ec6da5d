"""A day's close: what was booked, what is matched and open, the balances, and whether they are covered."""

from datetime import date, datetime
from itertools import groupby

import msgspec

from adapters.reports.balances import family_name
from adapters.reports.report import Report, Sources, listed
from domain import ledger, periods
from domain.cover import SURPLUS, cover
from domain.money import display
from storage import book_reports, days, trail
from storage.days import Figure


async def figures_of(sources: Sources, day: date, starts_at: datetime, ends_at: datetime) -> list[Figure]:
    figures = [
        Figure("booked", kind, currency, count, amount)
        for currency, kind, count, amount in await book_reports.activity(sources.books, starts_at, ends_at)
    ]
    figures += await trail.matched_and_open(sources.payments, day, ends_at)
    for currency, own in groupby(await book_reports.family_balances(sources.books, ends_at), lambda row: row[0]):
        balances = [(account, debit, credit) for _, account, debit, credit in own]
        figures += [
            Figure("balance", family_name(account), currency, amount=ledger.on_normal_side(account, debit - credit))
            for account, debit, credit in balances
        ]
        figures += [Figure("cover", item, currency, amount=amount) for item, amount in cover(balances).items()]
    return figures


async def day_report(sources: Sources, day: date | None) -> Report:
    day = day or sources.today
    closed = await days.closed_day(sources.books, day)
    if closed and closed.day == day:
        figures = closed.figures
        state = f"closed by {closed.closed_by} on {periods.day_of(closed.closed_at, sources.zone)}"
    elif sources.is_closed(day):
        figures, state = [], "before the books begin"
    else:
        starts_at = await sources.end_of(day - periods.ONE_DAY)
        figures = await figures_of(sources, day, starts_at, await sources.end_of(day))
        state = "open: it may still change"
    shortfalls = [
        f"Cash and receivables fall short of what is owed by {display(-each.amount, each.currency)}."
        for each in figures
        if each.item == SURPLUS and each.currency and each.amount and each.amount < 0
    ]
    return Report(
        title=f"The close of {day} ({state})",
        columns=Figure.__struct_fields__,
        money=("amount",),
        rows=listed(map(msgspec.structs.asdict, figures)),
        facts={"date": day, "closed": sources.is_closed(day), "covered": not shortfalls},
        notes=shortfalls or ["Cash and receivables cover what is owed."],
    )
