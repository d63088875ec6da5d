import pytest

from tests.adapters.gateways.fakes.bridge import FakeBridge
from tests.adapters.gateways.fakes.cashfree import FakeCashfree
from tests.adapters.gateways.fakes.razorpay import FakeRazorpay
from tests.adapters.gateways.fakes.stripe import FakeStripe
from tests.adapters.gateways.rig import Rig

VENDORS = {"razorpay": FakeRazorpay, "cashfree": FakeCashfree, "stripe": FakeStripe}


@pytest.fixture
async def fake(kind, tmp_path):
    async with FakeBridge(tmp_path) if kind == "bridge" else VENDORS[kind]() as running:
        yield running


@pytest.fixture
async def rig(fake):
    rig = Rig(fake)
    yield rig
    await rig.close()


@pytest.fixture
def gateway(rig):
    return rig.gateway
