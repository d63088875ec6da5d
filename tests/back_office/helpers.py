import asyncio
from datetime import UTC, datetime, timedelta

FIRST = {"account_number": "001234567890123", "ifsc": "HDFC0000001"}
SECOND = {"account_number": "998877665544332", "ifsc": "SBIN0000002"}
ASKER, APPROVER = {"role": "finance", "name": "finance-1"}, {"role": "finance", "name": "finance-2"}


def put_seller(shop, seller_id="s_17", *, who=ASKER, port=None, **fields):
    body = {"name": "Kaveri Looms", "bank_account": FIRST} | fields
    return shop.call("PUT", f"/v1/sellers/{seller_id}", body, port=port, **who)


async def actions(shop, subject):
    found = await shop.get(f"/v1/audit-log?subject={subject}", role="auditor")
    return [(entry["actor"], entry["action"]) for entry in reversed(found["data"])]


async def every_page(shop, path, **who):
    found, cursor = [], ""
    while cursor is not None:
        page = await shop.get(f"{path}&cursor={cursor}", **who)
        found, cursor = found + page["data"], page["next_cursor"]
    return found


def on_both(shop, other_port, count, call):
    return asyncio.gather(*(call(number, (shop.port, other_port)[number % 2]) for number in range(count)))


def days_away(days):
    return (datetime.now(UTC) + timedelta(days=days)).strftime("%Y-%m-%dT%H:%M:%SZ")
