"""The commands of docs/daily-close.md, typed as they stand against `hisaab up`."""

import asyncio
import json
import re
import sys
from asyncio.subprocess import PIPE, STDOUT
from pathlib import Path

from tests.sandbox.test_up_and_demo import Terminal, curl_lines, ended, shell
from tests.shop import until

PAGE = Path(__file__).parents[2] / "docs" / "daily-close.md"


async def test_the_documented_commands_take_a_payment_to_the_sellers_bank_account(tmp_path):
    terminal = Terminal(tmp_path)
    try:
        _, welcome = await terminal.up()
        pay, look, *_ = curl_lines(welcome)
        await shell(pay)

        async def status():
            return (await shell(look))["data"][0]["status"]

        await until(status, "captured", 60)
        script = re.search(r"```sh\n(.*?)```", PAGE.read_text(), re.DOTALL)[1].replace(":8080", f":{terminal.port}")
        typed = await asyncio.create_subprocess_exec(
            *("bash", "-ec", f'hisaab() {{ "$0" -m hisaab "$@"; }}\n{script}', sys.executable),
            env=terminal.environment,
            cwd=tmp_path,
            stdout=PIPE,
            stderr=STDOUT,
        )
        exit_status, out = await ended(typed)
        assert exit_status == 0 and "matched 1," in out and "1 payouts planned" in out, out

        async def payouts():
            listed = json.loads((await terminal.run("payouts", "list", "--json"))[1])["payouts"]
            return [(each["status"], each["amount"]) for each in listed]

        await until(payouts, [("paid", 100_000 - 2_000 - 360 - 500 - 100)], 60)
    finally:
        for process in terminal.started:
            if process.returncode is None:
                process.terminate()
            await ended(process)
