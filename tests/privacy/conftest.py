"""One buyer's and one seller's details, and a search for them in everything that Hisaab stores."""

import asyncio
import base64
import json
import re
import zlib
from contextlib import suppress
from urllib.parse import quote, unquote

import pyarrow.parquet as pq
import pytest

from tests.adapters.gateways.conftest import fake  # noqa: F401
from tests.back_office.helpers import put_seller

BUYER = {"phone": "+919812345670", "email": "Asha.Verma@example.in", "ip": "203.0.113.77", "user_agent": "Kirana/7.1"}
VPA, TOKEN, RETURN_URL = "asha.verma@okbank", "tok_asha4Qx81", "https://shop.example/thanks/asha-7731"
PAN, GSTIN = "AAPFU0939F", "27AAPFU0939F1ZV"
DETAILS = {"buyer": BUYER, "buyer_id": "b_7", "return_url": RETURN_URL}
COLLECT = DETAILS | {"upi": {"flow": "collect", "vpa": VPA}}
SAVED_CARD = DETAILS | {"method": "card", "card": {"token": TOKEN}}
PRIVATE = ("9812345670", BUYER["email"], BUYER["ip"], BUYER["user_agent"], VPA, TOKEN, RETURN_URL, PAN)


def readable(text):
    """With what is in hex or base 64 decoded, and what is compressed unpacked."""
    parts = [text.encode()]
    for found in re.findall(r"\\x((?:[0-9a-f]{2})+)", text):
        parts.append(bytes.fromhex(found))
        with suppress(zlib.error):
            parts.append(zlib.decompress(parts[-1]))
    parts += map(base64.b64decode, re.findall(r'"sealed":"([^"]+)"', text))
    return unquote(b"\n".join(parts).decode(errors="replace")).lower()


async def stored(shop, archive=None):
    """Each table of a dump, each file of the archive, the stream and the log, as text."""
    dumping = await asyncio.create_subprocess_exec(
        "pg_dump", "--data-only", shop.sections["database"]["payments"], stdout=asyncio.subprocess.PIPE
    )
    dump = (await dumping.communicate())[0].decode()
    places = dict(re.findall(r"^COPY (\S+) (.*?)^\\\.$", dump, re.MULTILINE | re.DOTALL))
    assert {"payments.payments", "ledger.postings"} <= places.keys()
    for path in archive.glob("*/*.parquet*") if archive else ():
        cells = [cell for row in pq.read_table(path).to_pylist() for cell in row.values()]
        text = "\n".join(f"\\x{cell.hex()}" if isinstance(cell, bytes) else str(cell) for cell in cells)
        places[str(path.relative_to(archive))] = text
    places["stream"] = json.dumps(await shop.events())
    if (log := shop.folder / "node.log").exists():
        places["log"] = log.read_text()
    return {place: readable(text) for place, text in places.items()}


async def leaks(shop, archive=None, private=PRIVATE):
    """The places that give away any of it."""
    places = await stored(shop, archive)
    found = {place: [each for each in private if each.lower() in text] for place, text in places.items()}
    return {place: values for place, values in found.items() if values}


async def search(shop, text, role="support"):
    reply = await shop.get(f"/v1/search?q={quote(text)}", role=role)
    return [(hit["id"], hit["found_by"]) for hit in reply["data"]]


async def register(shop):
    assert (await put_seller(shop, pan=PAN, gstin=GSTIN)).status == 200


async def import_with_contacts(shop):
    """A settlement file with a column of buyers, as gateways' own reports have. Returns its bytes."""
    await shop.gateway.settle_up()
    header, *lines = shop.gateway.settlement_file().splitlines()
    path = shop.folder / "with-contacts.csv"
    path.write_text("\n".join([f"{header},customer", *(f"{line},{BUYER['email']}" for line in lines)]) + "\n")
    status, _, error = await shop.cli("recon", "import", "--gateway", "main", path)
    assert status == 0, error
    return path.read_bytes()


@pytest.fixture
def echoing(monkeypatch):
    """Has a shop's gateway repeat the buyer's details in its answers, and the return URL in its next action."""
    return lambda shop: make_echo(shop, monkeypatch.setattr)


def make_echo(shop, set_attribute):
    book = shop.gateway.book
    put = book.put

    def with_details(kind, record, *more):
        if kind == "charge":
            record["payer"] = {"mobile": BUYER["phone"], "address": BUYER["ip"]}
            if record["status"] == "pending" and record["method"] == "card":
                record["next_action"] = {
                    "type": "redirect",
                    "url": f"https://pay.example/?back={quote(RETURN_URL, '')}",
                }
            if record["status"] == "failed":
                record["failure_reason"] = f"{TOKEN} declined for 9812345670"
        return put(kind, record, *more)

    set_attribute(book, "put", with_details)
