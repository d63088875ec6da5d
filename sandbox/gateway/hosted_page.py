"""The page where a buyer pays by card or net banking. A browser has no API key: the charge's random id admits it."""

import hmac

from aiohttp import web

from domain.money import display
from sandbox.gateway.processor import Processor, Unknown
from sandbox.gateway.wire import REFERENCE

PAGE = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<title>Sandbox gateway</title>
<h1>{amount}</h1>
<p>This payment is {status}. No real money moves here.</p>
{form}
</html>
"""
FORM = """<form method="post">
<button name="choice" value="approve">Pay</button> <button name="choice" value="decline">Decline</button>
</form>"""


def page_routes(processor: Processor) -> list[web.RouteDef]:
    async def page(request: web.Request) -> web.Response:
        choice = (await request.post()).get("choice")
        reference = request.match_info["reference"]
        charge = processor.find("charge", reference)
        if not hmac.compare_digest(charge["id"], request.match_info["id"]):
            raise Unknown(f"no charge {reference}")
        if charge["status"] == "pending" and choice in ("approve", "decline"):
            charge = await (processor.approve(reference) if choice == "approve" else processor.decline(reference))
        amount, form = display(charge["amount"], charge["currency"]), FORM if charge["status"] == "pending" else ""
        return web.Response(
            text=PAGE.format(amount=amount, status=charge["status"], form=form), content_type="text/html"
        )

    path = f"/pay/{REFERENCE}/{{id:[a-z0-9_]+}}"
    return [web.get(path, page), web.post(path, page)]
