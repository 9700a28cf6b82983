"""Pages opened in the system's Chromium. `tests/views/conftest.py` offers the fixtures.

Without Chromium these tests are skipped, unless `WELLREAD_REQUIRE_BROWSER` is set.
"""

import os
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
DESKTOP = {"width": 1100, "height": 800}
PHONE = {"width": 360, "height": 740}


# Not for the whole session: while Playwright runs, no other test can call asyncio.run.
@pytest.fixture(scope="module")
def chromium():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not program:
        stop = pytest.fail if os.environ.get("WELLREAD_REQUIRE_BROWSER") else pytest.skip
        stop("Chromium is not installed")
    root = hasattr(os, "geteuid") and os.geteuid() == 0  # Its sandbox refuses to run as root.
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, chromium_sandbox=not root)
        yield browser
        browser.close()


@pytest.fixture
def complaints():
    """What went wrong in the pages. A test that provokes an error checks it here and clears it."""
    return []


@pytest.fixture
def visit(chromium, complaints):
    """`visit(address or Path, **options of new_context)` gives the loaded page.

    The test fails on a console error, an uncaught exception, a dialog, or a request to another
    origin, which is stopped before it is sent. A file may ask for nothing but itself.
    """
    contexts = []

    def refuse(route):
        complaints.append(f"request to {route.request.url}")
        route.abort()

    def open_page(target, **options):
        address = target.resolve().as_uri() if isinstance(target, Path) else target
        contexts.append(chromium.new_context(**{"viewport": DESKTOP, **options}))
        contexts[-1].route(_elsewhere(address), refuse)
        page = contexts[-1].new_page()
        page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("dialog", lambda box: (complaints.append(f"dialog: {box.message}"), box.dismiss()))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not complaints


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def _elsewhere(address):
    parts = urlsplit(address)
    own = address if parts.scheme == "file" else f"{parts.scheme}://{parts.netloc}/"
    return re.compile(f"^(?!{re.escape(own)})")
