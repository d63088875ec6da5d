import random
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address

import pytest
from hypothesis import given
from hypothesis import strategies as st
from standardwebhooks import Webhook

from config.settings import Webhooks
from domain.webhooks import Delivery, Try, is_public, new_secret, outcome_of, signed_headers

START = datetime(2027, 1, 4, tzinfo=UTC)
NOT_PUBLIC = """0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.1.1 172.16.0.1 192.0.0.100 192.0.2.1 192.168.1.1
    198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::10.0.0.1 fc00::1 fe80::1%1 fec0::1 ff0e::1 2001::1
    2001:db8::1 2002:a00:1::1 64:ff9b:1::1"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_a_private_or_special_address_is_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["9.255.255.255", "11.0.0.0", "172.32.0.1", "2400::1", "::ffff:11.0.0.0"])
def test_a_global_address_is_public(address):
    assert is_public(address)


@given(st.ip_addresses(v=4) | st.ip_addresses(network="10.0.0.0/8"), st.sampled_from(["::ffff:", "64:ff9b::"]))
def test_wrapping_an_address_in_ipv6_changes_nothing(address: IPv4Address, wrapper):
    assert is_public(f"{wrapper}{address}") == is_public(str(address))


@given(st.text(), st.integers())
def test_signatures_are_those_of_the_reference_library(body, seed):
    secret = new_secret(random.Random(seed).getrandbits)
    headers = signed_headers("whd_1", body.encode(), [secret], START)
    assert headers["webhook-signature"] == Webhook(secret).sign("whd_1", START, body)


def outcome(failures, at, seed=0):
    delivery = Delivery("whd_1", b"", START, failures, at)
    return outcome_of(delivery, Try(at, "", 0, 500, ""), Webhooks().delays, at, random.Random(seed).getrandbits)


@given(st.integers())
def test_by_default_a_delivery_is_tried_ten_times_over_about_a_day(seed):
    failures, at = 0, START
    while (last := outcome(failures, at, seed + failures)).status == "retrying":
        failures, at = failures + 1, last.retry_at
    assert (last.status, failures) == ("failed", 9)
    assert timedelta(hours=22) < at - START < timedelta(hours=28)


def test_deliveries_that_failed_together_come_back_apart():
    assert len({outcome(0, START, seed).retry_at for seed in range(20)}) == 20


def test_a_delivery_that_queued_for_over_a_day_is_not_retried():
    assert outcome(0, START + timedelta(hours=26)).status == "failed"
