"""A person with real Chromium, who finds things by what the page says."""

import contextlib
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.support.tools import need

AXE = Path(__file__).parents[2] / ".tools/axe/node_modules/axe-core/axe.min.js"
PHONE = {"width": 320, "height": 640}
DESK = {"width": 1200, "height": 800}

expect.set_options(timeout=30_000)


@contextlib.contextmanager
def chromium():
    program = need("chromium")
    with sync_playwright() as playwright, contextlib.closing(playwright.chromium.launch(executable_path=program)) as it:
        yield it


class Visitor:
    def __init__(self, browser):
        self.page = browser.new_page(viewport=DESK)
        self.mishaps = []
        self.page.on("request", lambda request: request.is_navigation_request() or self.mishaps.append(request.url))
        self.page.on("console", lambda message: self.mishaps.append(message.text))
        self.page.on("pageerror", self._note)
        self.page.on("dialog", self._note)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.close()

    def open(self, place, at=None):
        if at:
            self.page.clock.set_fixed_time(at)
        self.page.goto(place.as_uri() if isinstance(place, Path) else place)

    def press(self, words):
        self.page.get_by_role("button", name=words).click()

    def paste(self, content):
        self.page.locator("textarea").first.fill(content.decode() if isinstance(content, bytes) else content)

    def verdict(self):
        """Its headline, once there is one."""
        region = self.page.get_by_role("status")
        expect(region).not_to_have_attribute("data-tone", "faint")
        return region.get_by_role("heading").inner_text()

    def text(self):
        return self.page.locator("main").inner_text()

    def barriers(self):
        """What axe finds, and any sideways scrolling, at a desk in the light and on a phone in the dark."""
        self.page.evaluate(AXE.read_text())
        found = []
        for size, scheme in ((DESK, "light"), (PHONE, "dark")):
            self.page.set_viewport_size(size)
            self.page.emulate_media(color_scheme=scheme)
            violations = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
            found += [(scheme, each["id"], each["nodes"][0]["html"]) for each in violations]
            if self.page.evaluate("document.documentElement.scrollWidth") > size["width"]:
                found.append((scheme, "scrolls sideways"))
        return found

    def _note(self, mishap):
        self.mishaps.append(mishap.message)
