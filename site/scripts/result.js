// Showing a verification. Of a file whose signature failed, nothing is repeated.

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const BINDINGS = {
  started: "Gatekeeper started this very build and tested it.",
  declared: "Gatekeeper was told this digest, and tested an address.",
};

function when(time) {
  const date = new Date(time);
  return `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}, ${date.toISOString().slice(11, 16)} UTC`;
}

function ago(time) {
  const minutes = (Date.parse(time) - Date.now()) / 60_000;
  const [size, unit] = Math.abs(minutes) < 60 ? [1, "minute"] : Math.abs(minutes) < 48 * 60 ? [60, "hour"] : [1440, "day"];
  return Math.abs(minutes) < 1 ? "just now" : new Intl.RelativeTimeFormat("en").format(Math.trunc(minutes / size), unit);
}

const quiet = (text) => text && element("span", "quiet", text);
const id = (text) => text && element("code", "id", text);
// After its semicolon, a reason names the setting that would switch the check on, which is not for this reader.
const plainly = (reason) => reason.split(";")[0].replaceAll("`", "");

function announce(tone, heading, ...paragraphs) {
  one("#verdict").dataset.tone = tone;
  one("#verdict").replaceChildren(element("h2", "", heading), ...paragraphs.filter(Boolean));
  one("#details").replaceChildren();
}

function showResult(result) {
  const { standing, entry, isSample } = result;
  const { word, tone } = DATA.looks[standing.state];
  const unchecked = entry && result.history === null && "This page holds no ledger, so only the file itself was checked.";
  const sample = "Its agent is made up and its key is not this project’s. It vouches for nothing.";
  const details = entry && standing.state !== "not_valid" ? [flipped(standing.revocation), particulars(result)] : [];
  announce(
    tone,
    isSample ? `${word} (sample)` : word,
    standing.revocation && element("p", "", `The certificate was revoked on ${when(standing.revocation.stamp.signed)}.`),
    element("p", "", standing.revocation ? whyRevoked(standing.revocation.claim) : standing.reason),
    successorNote(result),
    ...wrappingNotes(result).map((note) => element("p", "", note)),
    unchecked && element("p", "", unchecked),
    isSample && element("p", "sample", element("b", "", "This is a sample. "), sample),
  );
  one("#details").append(...details.filter(Boolean));
  // Someone who is editing may have scrolled the verdict out of sight.
  one("#seal").hidden = !entry && standing.state === "unknown";
  one("#seal").dataset.tone = entry ? "good" : "bad";
  one("#seal").textContent = entry ? "Signature fits" : "Signature fails";
}

function successorNote({ standing, successor, isSample }) {
  if (!successor) return null;
  const { entry, state } = successor;
  const news = standing.state === "revoked" && state === "valid" ? "Fixed since. " : "";
  const link = element("a", "", "a newer certificate");
  link.href = `#${isSample ? "sample" : "entry"}-${entry.stamp.sequence}`;
  const outcome = `, signed on ${when(entry.stamp.signed)}. That one is ${state === "unknown" ? "in doubt" : DATA.looks[state].word.toLowerCase()}.`;
  return element("p", "", element("b", "", news), "This agent has ", link, outcome);
}

/** No signature covers the wrapping, so an edit there changes nothing that the file says. It is still an edit. */
function wrappingNotes({ entry, wasTidied }) {
  if (!entry) return [];
  const { keyid, isRespelled } = entry.envelope;
  const edited = [keyid && keyid !== entry.stamp.signer && "the key id", isRespelled && "the base64 padding"].filter(Boolean);
  return [
    edited.length > 0 && `The file was edited outside its signed part, in ${edited.join(" and ")}.`,
    wasTidied && "Line breaks, repeats and any text around the signed file were left out.",
  ].filter(Boolean);
}

function flipped(revocation) {
  if (!revocation?.claim.failed?.length) return null;
  const checks = revocation.claim.failed.map((check) => {
    const name = element("span", "", element("b", "", checkName(check.id)), " ", id(`${check.id}: ${check.was} → fail`));
    const changes = check.changes.map((change) => element("li", "", change.question && `Question ${change.question}: `, changeText(change)));
    const more = check.omitted && element("li", "quiet", `and ${check.omitted} more`);
    return element("div", "flip", element("p", "sign", name), element("ul", "", ...changes, more));
  });
  const card = element("section", "card", element("h3", "", "What changed"), ...checks);
  card.dataset.tone = "bad";
  return card;
}

function particulars(result) {
  const rows = [...subjectRows(result), ...trialRows(result.entry), ...trustRows(result)];
  const cells = rows.flatMap(([label, ...content]) => [element("dt", "", label), element("dd", "", ...content)]);
  return element("dl", "card particulars", ...cells);
}

function* subjectRows({ entry: { claim, kind }, standing }) {
  yield ["Agent", element("b", "", claim.agent), kind !== "certificate" && quiet(`This file is a ${kind} of its certificate.`)];
  yield claim.image
    ? ["Build digest", element("code", "", claim.image), quiet(BINDINGS[claim.trial?.binding])]
    : ["Build digest", "Not bound to an image digest", quiet("It does not say which build was tested.")];
  const revoked = standing.revocation?.claim;
  const outcome = kind !== "revocation" && revoked?.trial?.summary;
  if (revoked) yield ["Revoked", revoked.trial ? "After a re-check" : `By ${revoked.by ?? "hand"}`, quiet(outcome)];
  if (standing.renewal) yield ["Last re-check", when(standing.renewal.claim.trial.probed)];
  const leftOut = (standing.renewal?.claim ?? claim).trial?.left_out;
  if (leftOut) yield ["Not re-checked", leftOut.join(", "), quiet("These questions could change something in production.")];
  if (standing.expires) yield [standing.state === "lapsed" ? "Lapsed" : "Holds until", when(standing.expires)];
}

function* trialRows({ kind, claim: { trial } }) {
  if (!trial) return;
  const share = trial.questions_asked < trial.questions_in_all ? `${trial.questions_asked} of ` : "";
  const questions = `${share}${trial.questions_in_all} ${trial.questions_in_all === 1 ? "question" : "questions"}`;
  const occasion = kind === "certificate" ? "when it was certified" : "at this re-check";
  yield ["Score", element("b", "", `${trial.score} of 100`), ` ${occasion}`, quiet(trial.summary)];
  yield ["Tested", `${when(trial.probed)}, on ${questions}`];
  const skipped = trial.checks.filter((check) => check.status === "skipped").map((check) =>
    element("div", "", checkName(check.id), " ", id(check.id), element("div", "quiet", plainly(check.reason))),
  );
  if (skipped.length) yield ["Did not apply", ...skipped];
  for (const { check, question, owner, expires, reason } of trial.accepted) {
    yield ["Known finding", checkName(check), " ", id([check, question].filter(Boolean).join(", ")), quiet(`Accepted by ${owner} until ${expires}: ${reason}`)];
  }
  const flags = Object.entries(trial.flags).map((flag) => flag.join("="));
  if (flags.length) yield ["Feature flags", element("code", "", flags.join(", "))];
}

function* trustRows({ entry: { stamp }, history, isSample }) {
  yield ["Signed by", isSample ? "A sample key, since thrown away" : "This project’s key", element("div", "", id(stamp.signer))];
  const newest = history?.entries.at(-1).stamp;
  const extent = newest && `The ledger ends at entry ${newest.sequence.toLocaleString("en")}, signed ${when(newest.signed)}.`;
  yield ["Known as of", `${when(DATA.built)} (${ago(DATA.built)})`, quiet(extent)];
}
