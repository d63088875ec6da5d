"""Undoes what bank lines were taken to prove about batches and payouts."""

from collections.abc import Sequence

from storage.database import Connection

# The batches of these lines, and all that share a line with those. Their other lines are matched afresh, unless a
# person vouched for one or it is archived.
_FROM_BATCHES = """
    with recursive affected as (
        select batch_id from batch_credits where bank_line_id = any ($1)
        union select other.batch_id from affected join batch_credits as own using (batch_id)
        join batch_credits as other using (bank_line_id)
    ), released as (
        delete from batch_credits where bank_line_id = any ($1) or bank_line_id in (
            select bank_line_id from batch_credits join bank_lines on id = bank_line_id
            where batch_id in (table affected) group by 1 having count(confirmed_by) = 0
        )
        returning bank_line_id
    ), unpaid as (
        update settlement_batches set is_open = true, paid_file_id = 0, paid_at = null, waived = 0
        where id in (table affected)
    )
    update bank_lines set explained_as = null where id in (table released)"""
_FROM_PAYOUTS = """
    with affected as (select payout_id from bank_lines where id = any ($1) and payout_id is not null), unaccepted as (
        update payout_adjustments set accepted = 0 where payout_id in (table affected)
    ), reopened as (
        update payouts set bank_difference = null where id in (table affected)
    )
    update bank_lines set explained_as = null, payout_id = null where id = any ($1) and payout_id is not null"""


async def release_lines(connection: Connection, line_ids: Sequence[int]) -> None:
    """The lines are unexplained again, and their batches' sales are held at once. The next run posts the reversal."""
    await connection.execute(_FROM_BATCHES, line_ids)
    await connection.execute(_FROM_PAYOUTS, line_ids)
