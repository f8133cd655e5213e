"""JUnit XML with one test for each check, so that a merge request shows which checks newly fail."""

from xml.etree import ElementTree

from gatekeeper.core.text import one_line, printable
from gatekeeper.report.model import CheckResult, Report
from gatekeeper.report.terminal import described

_ELEMENTS = {"fail": "failure", "error": "error", "skipped": "skipped", "pass": "system-out"}


def junit_xml(report: Report) -> bytes:
    checks = list(report.checks)
    if report.obstacles and all(check.status != "error" for check in checks):
        checks.append(CheckResult("run", "error", "; ".join(report.obstacles)))
    statuses = [check.status for check in checks]
    counts = {
        "tests": str(len(checks)),
        "failures": str(statuses.count("fail")),
        "errors": str(statuses.count("error")),
        "skipped": str(statuses.count("skipped")),
    }
    name = f"gatekeeper.{one_line(report.agent)}"
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", counts, name=name)
    for check in checks:
        case = ElementTree.SubElement(suite, "testcase", classname=name, name=check.id)
        outcome = ElementTree.SubElement(case, _ELEMENTS[check.status])
        # GitLab shows the element's text; other readers show its message.
        outcome.text = printable(described(check))
        if check.status != "pass":
            outcome.set("message", one_line(check.reason))
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return document
