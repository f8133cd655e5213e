"""Write a signed ledger of N hourly entries, nine renewals to each certificate. Arguments: a folder and N."""

import sys
from pathlib import Path

from msgspec.structs import replace

from gatekeeper.checks.registry import BUILT_IN
from gatekeeper.trust.certificate.claims import CheckOutcome, Trial
from tests.support.issuer import Issuer, image


class FullIssuer(Issuer):
    """Its entries list every check, as real ones do."""

    def trial(self, *arguments: object) -> Trial:
        checks = tuple(CheckOutcome(check.id, "pass", check.passed) for check in BUILT_IN)
        return replace(super().trial(*arguments), checks=checks)


def write_ledger(folder: Path, entries: int) -> None:
    issuer = FullIssuer()
    issuer.wait(hours=-entries)
    for release in range(entries // 10):
        certificate = issuer.certify(image(str(release)))
        for _ in range(9):
            issuer.wait(hours=10 / 9)
            issuer.renew(certificate)
    issuer.install(folder)
    (folder / "certificate.json").write_bytes(certificate.envelope.to_json())


if __name__ == "__main__":
    write_ledger(Path(sys.argv[1]), int(sys.argv[2]))
