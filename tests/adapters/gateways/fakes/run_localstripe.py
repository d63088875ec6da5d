"""Serves localstripe on a socket that the test opened on loopback, until its input closes.

Its own launcher listens on every interface and keeps a pickle in the shared temporary folder, so it is not used.
It predates two fields of the pinned API version, and they are all that is added here.
"""

import os
import socket
import sys
import threading

from aiohttp import web
from localstripe import resources, server

Intent = resources.PaymentIntent
create = Intent._api_create


def create_for_cards(allowed_payment_method_types, **fields):
    assert allowed_payment_method_types == ["card"]
    return create(**fields)


def amount_received(intent):
    """localstripe books the rest of a partial capture as a refund, the only kind with no intent."""
    if intent.status != "succeeded":
        return 0
    return intent.amount - sum(each.amount for each in intent.latest_charge.refunds._list if not each.payment_intent)


def end_with_the_test():
    sys.stdin.read()
    os._exit(0)


if __name__ == "__main__":
    resources.Store.dump_to_disk = lambda store: None
    Intent._api_create = staticmethod(create_for_cards)
    Intent.amount_received = property(amount_received)
    threading.Thread(target=end_with_the_test, daemon=True).start()
    web.run_app(server.app, sock=socket.socket(fileno=int(sys.argv[1])), print=None)
