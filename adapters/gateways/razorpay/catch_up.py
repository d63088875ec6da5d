"""What we missed, from Razorpay's lists. They select by the time of creation, and come newest first."""

import time
from datetime import datetime
from typing import Any

from adapters.gateways.razorpay import api
from adapters.gateways.razorpay.entities import Collection, Dispute, Payout, Refund, Try
from adapters.gateways.vendor import Talk, parsed, segment
from domain.provider import Done
from domain.reports import Report

PAYOUTS_REVERSE_WITHIN_S = 7 * 86_400  # three working days, with room for holidays
READS_A_PAGE = 5  # the further requests that one page may cost


async def next_page(talk: Talk, since: datetime, cursor: str | None, *, payout_account: str) -> Done:
    """Walks each list in turn. The cursor fixes where the lists end, so that a busy day cannot outrun the walk."""
    kind, until, skipped = (cursor or f"payments:{int(time.time()) + 1}:0").split(":")
    start, skip = int(since.timestamp()), int(skipped)
    window: dict[str, Any] = {"from": start, "to": until}
    reports: list[Report]
    if kind == "payments":
        tries = await api.page(talk, "/payments", Collection[Try], skip, window)
        reports = [each.report() for each in tries if each.may_be_ours and each.status not in ("created", "failed")]
        listed = taken = len(tries)
    elif kind == "refunds":
        refunds = await api.page(talk, "/refunds", Collection[Refund], skip, window)
        reports = await _explained(talk, refunds)
        listed, taken = len(refunds), len(reports)
    elif kind == "disputes":  # all of them: one is decided months after it was created
        reports = [each.report() for each in await api.page(talk, "/disputes", Collection[Dispute], skip, {})]
        listed = taken = len(reports)
    else:
        window |= {"from": start - PAYOUTS_REVERSE_WITHIN_S, "account_number": payout_account}
        reports = [each.report() for each in await api.page(talk, "/payouts", Collection[Payout], skip, window)]
        listed = taken = len(reports)
    if listed >= api.PAGE or taken < listed:
        return Done(tuple(reports), next_cursor=f"{kind}:{until}:{skip + taken}")
    kinds = ["payments", "refunds", "disputes", *(["payouts"] if payout_account else [])]
    following = kinds[kinds.index(kind) + 1 :]
    return Done(tuple(reports), next_cursor=f"{following[0]}:{until}:0" if following else None)


async def _explained(talk: Talk, refunds: list[Refund]) -> list[Report]:
    """Only its payment tells a dashboard's refund from an automatic one. Stops early rather than ask too often."""
    reports: list[Report] = []
    reads = 0
    for refund in refunds:
        of = None
        if not refund.our_id:
            if (reads := reads + 1) > READS_A_PAGE:
                break
            of = parsed(await talk.request("GET", f"/payments/{segment(refund.payment_id)}"), Try)
        reports.append(refund.report(of=of))
    return reports
