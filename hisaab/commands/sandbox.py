"""`hisaab sandbox`: what the gateway and the bank of `hisaab up` would do overnight."""

from urllib.parse import urlsplit

import aiohttp
import click
import msgspec

from domain.money import display
from hisaab import running
from sandbox.stack import GATEWAY

_PATIENCE_S = 300


@click.group()
def sandbox() -> None:
    """Drive the sandbox gateway and bank that `hisaab up` runs."""


@sandbox.command()
@running.asynchronous
async def settle() -> None:
    """Have the gateway settle now, and the bank credit it."""
    batches = msgspec.json.decode(await _call("POST", "/sandbox/settlements"))["data"]
    for batch in batches:
        net = display(batch["net"], batch["currency"])
        click.echo(f"{batch['settled_on']}: {batch['lines']} lines settled for {net}, UTR {batch['utr']}")
    if not batches:
        click.echo("There is nothing to settle, or the refunds outweigh the sales.")


@sandbox.command()
@running.asynchronous
async def statement() -> None:
    """Print the bank's statement, as CSV."""
    click.echo(await _call("GET", "/sandbox/bank-statement"), nl=False)


async def _call(method: str, path: str) -> bytes:
    own = running.settings().gateways.get(GATEWAY)
    if not own or not own.url or own.kind != "bridge" or urlsplit(own.url).hostname != "127.0.0.1":
        raise click.ClickException(f"`gateways.{GATEWAY}` is not the sandbox gateway of `hisaab up`.")
    headers, timeout = {"Authorization": f"Bearer {own.api_key}"}, aiohttp.ClientTimeout(total=_PATIENCE_S)
    try:
        async with aiohttp.request(method, own.url + path, headers=headers, timeout=timeout) as answer:
            answer.raise_for_status()
            return await answer.read()
    except (aiohttp.ClientError, TimeoutError) as error:
        raise click.ClickException(f"The sandbox gateway did not answer ({error}). Is `hisaab up` running?") from None
