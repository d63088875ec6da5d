import subprocess

from prometheus_client.parser import text_string_to_metric_families

from sandbox.servers import free_port
from tests.faults.rig import USUAL
from tests.shop import merged


class Scrape:
    def __init__(self, text):
        self.text, self.families = text, list(text_string_to_metric_families(text))
        self.samples = [sample for family in self.families for sample in family.samples]

    def __call__(self, name, **labels):
        """The sum of the series that have these labels, or None if there is none."""
        found = [s.value for s in self.samples if s.name == f"hisaab_{name}" and labels.items() <= s.labels.items()]
        return sum(found) if found else None


def with_metrics(port=None, **sections):
    return merged(USUAL | {"metrics": {"listen": f"127.0.0.1:{port or free_port()}"}}, sections)


def metrics_url(shop, worker=1):
    return f"http://127.0.0.1:{int(shop.sections['metrics']['listen'].partition(':')[2]) + worker - 1}/metrics"


async def scrape(shop, worker=1):
    async with shop.http.get(metrics_url(shop, worker), raise_for_status=True) as response:
        return Scrape(await response.text())


def metric(shop, name, **labels):
    async def read():
        return (await scrape(shop))(name, **labels)

    return read


def promtool(*words, text=None):
    done = subprocess.run(["promtool", *map(str, words)], input=text, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
