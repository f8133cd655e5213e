"""The link to the report that GitLab shows on a job's page."""

from gatekeeper.report.model import Report


def annotations(report: Report, page: str | None) -> dict[str, list[object]]:
    link = {"label": f"Gatekeeper report: {report.summary}", "url": page}
    return {"gatekeeper": [{"external_link": link}] if page else []}
