"""The names of the files in a run's folder."""

TRANSCRIPT = "transcript.jsonl"
INPUTS = "inputs.json"
REPORT = "report.json"
JUNIT = "junit.xml"
PAGE = "report.html"
CERTIFICATE = "certificate.json"
BUNDLE = "certificate.sigstore.json"

EVIDENCE_AND_REPORTS = (TRANSCRIPT, INPUTS, REPORT, JUNIT, PAGE)
