"""The system's Chromium, for screenshots and tests."""

import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from .errors import SiteError

WINDOW_WIDTH = 1280
SLICE_HEIGHT = 1600


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        raise SiteError("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


def photograph(html: Path, folder: Path) -> None:
    """Saves each figure in light and dark, and the page in slices: all of them in light, the first in dark."""
    folder.mkdir(parents=True, exist_ok=True)
    with chromium() as browser:
        page = browser.new_page(viewport={"width": WINDOW_WIDTH, "height": SLICE_HEIGHT})
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme="dark" if scheme == "dark" else "light", reduced_motion="reduce")
            page.goto(html.as_uri())
            page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            height = page.evaluate("document.documentElement.scrollHeight") if scheme == "light" else 1
            for number, top in enumerate(range(0, height, SLICE_HEIGHT), 1):
                page.evaluate("top => scrollTo({top, behavior: 'instant'})", top)
                page.screenshot(path=folder / f"page-{number}-{scheme}.png")
            for number, figure in enumerate(page.locator("figure.diagram").all(), 1):
                figure.screenshot(path=folder / f"figure-{number}-{scheme}.png")
