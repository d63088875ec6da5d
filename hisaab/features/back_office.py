"""Sellers, rates, review cases, erasures, journals and the audit log."""

import os
import secrets
import socket
from contextlib import suppress
from functools import partial

from adapters.api import audit, cases, erasures, journals, rates
from adapters.api.sellers import SellerApi
from domain.refusal import Unavailable
from hisaab.parts import Parts
from hisaab.vault import open_vault
from storage.cases import Cases
from storage.desk import Desk
from storage.journals import Journals
from storage.write_offs import WriteOffs


async def attach(parts: Parts) -> None:
    core, stage, idempotency = parts.core, parts.core.stage, parts.idempotency
    vault, node = await open_vault(core), f"{socket.gethostname()} pid {os.getpid()} ({secrets.token_hex(2)})"
    await vault.report_keys(node)

    async def withdraw() -> None:
        with suppress(Unavailable):  # the row goes stale by itself
            await vault.withdraw(node)

    desk = Desk(core.database, stage.changes, stage.now, stage.world.random_bits)
    books = Journals(desk)
    parts.api.operations += [
        *SellerApi(desk, vault, core.keyring, core.rates).operations(),
        *rates.operations(desk, core.rates, idempotency),
        *cases.operations(Cases(desk), WriteOffs(desk, core.settings.gateways), idempotency),
        *journals.operations(books, idempotency, core.settings.gateways),
        *erasures.operations(desk, core.ledger_database, core.keyring),
        *audit.operations(core.database),
    ]
    parts.stack.push_async_callback(withdraw)
    parts.supervisor.every("encryption keys", 2, partial(vault.report_keys, node))
    parts.supervisor.every("data keys", 2, core.keyring.refresh)
    parts.sole_job("journals", 1, books.finish)
