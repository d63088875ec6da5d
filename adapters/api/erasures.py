"""Erasing a buyer's contact details."""

from adapters.api.fields import Body, Line, Name
from adapters.api.operations import Asked, Operation
from domain.payments.personal import Contact
from storage.database import Database
from storage.desk import Desk
from storage.erasure import Erasure, erase
from storage.keyring import Keyring


class ErasureBody(Body):
    """Give at least one. Every payment that has any of them is erased."""

    buyer_id: Name | None = None
    phone: Line | None = None
    email: Line | None = None
    vpa: Line | None = None


def operations(desk: Desk, books: Database, keyring: Keyring) -> list[Operation]:
    async def create(asked: Asked) -> Erasure:
        body: ErasureBody = asked.body
        buyer = Contact(body.phone, body.email, body.vpa, body.buyer_id)
        return await erase(desk, books, keyring, buyer, by=asked.caller.name)

    # fmt: off
    return [
        Operation("erasures.create", "POST /v1/erasures", ("service", "support"), create, ErasureBody,
                  summary="Erase a buyer's phone, email and UPI id from every payment", returns=Erasure),
    ]
    # fmt: on
