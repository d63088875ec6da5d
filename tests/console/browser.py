"""Debian's Chromium, kept from talking to anything but the page."""

import contextlib
import shutil

from playwright.async_api import async_playwright, expect

_QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update "
    "--disable-sync"
)
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@contextlib.asynccontextmanager
async def open_page(**options):
    """Fails at the end if the browser complained, as it does of whatever the content security policy blocks."""
    program = shutil.which("chromium")
    assert program, "install chromium; bin/setup does"
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=_QUIET.split())
        page, complaints = await browser.new_page(**options), []
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        page.on("pageerror", complaints.append)
        yield page
        await browser.close()
    assert complaints == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def go_to(page, name):
    await page.get_by_role("navigation").get_by_role("link", name=name).click()
