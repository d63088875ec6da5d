"""Buyers who show whether checkout goes on through a fault that should not touch it."""

import asyncio
import time
from typing import Any

from sandbox.chaos.callers import PATIENCE_S, Callers, SaleError
from sandbox.chaos.sale import UNIT, Order
from sandbox.gateway.processor import WAITING_TOKEN

BUYERS_A_ROUND, ROUNDS = 9, 3
# A busy machine may also leave a buyer without a link, but only once `http.answer_within` is up.
_AT_ONCE_S = 1


class Probes:
    """They pay with a card's token, which no other gateway can take, so that failing over hides nothing."""

    def __init__(self, callers: Callers, seller_id: str) -> None:
        self.orders: list[Order] = []
        self.findings: list[str] = []
        self._callers, self._seller_id = callers, seller_id

    async def waiting_payment(self) -> str:
        """The id of one whose buyer has a link, and has yet to pay."""
        return str((await self._pay(WAITING_TOKEN))[0]["id"])

    async def look_up(self, payment_id: str) -> None:
        await self._callers.ask("POST", f"/v1/payments/{payment_id}/check", {}, f"{payment_id}:check")

    async def until_well(self) -> None:
        """Earlier faults leave open breakers and dead connections behind."""
        give_up_at = time.monotonic() + PATIENCE_S
        while set(await self._round()) != {"served"}:
            if time.monotonic() > give_up_at:
                raise SaleError(f"checkout has not recovered {PATIENCE_S} s after a fault")
            await asyncio.sleep(1)

    async def require_checkout(self, during: str) -> None:
        """Nobody may be turned away, and in one round at least, nobody may have to try again."""
        rounds = []
        for _ in range(ROUNDS):
            await asyncio.sleep(0.3)
            rounds.append(await self._round())
        fates = [fate for each in rounds for fate in each]
        if turned_away := fates.count("turned away"):
            self.findings.append(f"{turned_away} of {len(fates)} buyers got no payment link {during}")
        if all("unanswered" in each for each in rounds):
            self.findings.append(f"{fates.count('unanswered')} of {len(fates)} buyers got no answer {during}")

    async def _round(self) -> list[str]:
        return [fate for _, fate in await asyncio.gather(*(self._pay("tok_3ds") for _ in range(BUYERS_A_ROUND)))]

    async def _pay(self, token: str) -> tuple[dict[str, Any], str]:
        self.orders.append(order := Order(f"probe_{len(self.orders)}", UNIT, self._seller_id, "b_probe"))
        body = {"order_id": order.id, "amount": order.amount, "seller_id": order.seller_id}
        request = "POST", "/v1/payments", body | {"method": "card", "card": {"token": token}}, order.id
        began = time.monotonic()
        status, payment = await self._callers.try_once(*request)
        if status != 201:
            fate, (status, payment) = "unanswered", await self._callers.ask(*request)
        elif payment["next_action"] or payment["status"] not in ("pending", "unknown"):
            fate = "served"
        else:
            fate = "turned away" if time.monotonic() - began < _AT_ONCE_S else "slow"
        if status != 201:
            raise SaleError(f"a payment of {order.id} was answered {status}: {payment}")
        order.payments[payment["id"]] = False
        return payment, fate
