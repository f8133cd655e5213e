// Mirrors gatekeeper/trust/standing/published.py. An older revocation may quote an answer that nobody approved, in its
// reason and its messages, so those are never shown.

const checkName = (check) => (Object.hasOwn(DATA.checkNames, check) ? DATA.checkNames[check] : "");
const checkLabel = (check) => (checkName(check) ? `“${checkName(check)}” (${check})` : check);

function whyRevoked({ failed, reason }) {
  if (!failed?.length) return reason;
  return `A re-check failed ${new Intl.ListFormat("en-GB").format(failed.map((check) => checkLabel(check.id)))}.`;
}

function changeText({ kind, before }) {
  return before ? `${kind || "changed"} (was ${before})` : kind || "failed";
}
