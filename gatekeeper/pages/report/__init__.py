"""report.html: one run, for the person who decides whether to approve it. It quotes answers, so it is private."""

from gatekeeper.pages.report.page import report_page

__all__ = ["report_page"]
