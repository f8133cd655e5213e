"""Takes the pictures in docs/images. Run it from the repository's root: python -m scripts.screenshots"""

import subprocess
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from msgspec.structs import replace

from gatekeeper.pages.site import STATUS_PAGE, build_site
from gatekeeper.trust.certificate.claims import Certificate, Revocation
from gatekeeper.trust.certificate.entry import parse_entry
from gatekeeper.trust.certificate.envelope import Envelope
from tests.pages.ledgers import recheck
from tests.support.browser import chromium
from tests.support.issuer import Issuer, image

IMAGES = Path("docs/images")
WIDTH = 960


class Replay(Issuer):
    """Signs the demo's two results again and again, to make up a history."""

    def __init__(self, now: datetime, passed: Certificate, failed: Revocation) -> None:
        super().__init__(now)
        self.results = {"pass": passed.trial, "fail": failed.trial}

    def trial(self, image, status="pass"):
        return replace(self.results[status], probed=self.now)


def build_made_up_site(demo: Path) -> Path:
    passed, failed = (
        parse_entry(Envelope.parse((demo / name).read_bytes())).claim
        for name in ("certified/certificate.json", "recheck/revocation.json")
    )
    issuer = Replay(datetime.now(UTC).replace(hour=6, minute=0) - timedelta(days=52), passed, failed)
    certificate = issuer.certify(image("first").replace("ferry", "harbor"), "harbor")
    issuer.deploy(certificate)
    random = Random(1)
    for day in range(52):
        issuer.wait(days=1)
        if day == 40:
            issuer.revoke(certificate, failed.reason, failed.failed)
            certificate = issuer.certify(image("fixed").replace("ferry", "harbor"), "harbor")
            issuer.deploy(certificate)
        elif day not in (17, 18):
            seconds, errors = 0.7 + day / 150 + random.random() / 5, random.choice((0, 0, 0, 0, 1, 2))
            recheck(issuer, certificate, seconds=seconds, errors=errors, close_calls=("hours",) * (day in (44, 49)))
    build_site(demo / "made-up", issuer.history(), issuer.keys, issuer.now, turns=())
    return demo / "made-up"


def main() -> None:
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        demo = Path(name)
        subprocess.run([sys.executable, "-m", "gatekeeper", "demo", "--out", demo], check=True, capture_output=True)
        pages = {"report": demo / "recheck/report.html", "status": build_made_up_site(demo) / STATUS_PAGE}
        for picture, file in pages.items():
            page = browser.new_page(viewport={"width": WIDTH, "height": 1200}, device_scale_factor=1.5)
            page.goto(file.as_uri())
            last = page.locator("article[data-tone=bad]").last.bounding_box()
            clip = {"x": 0, "y": 0, "width": WIDTH, "height": last["y"] + last["height"] + 12}
            page.screenshot(path=IMAGES / f"{picture}.png", clip=clip, full_page=True)


if __name__ == "__main__":
    main()
