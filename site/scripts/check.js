// The check page's controls.

const fileText = one("#file-text");
const content = one("#content");
const project = issuer(DATA.project);
const sample = issuer(DATA.sample);
// The file as it came, and its content as laid out in the editor. Undoing an edit brings back the very same bytes.
let original = null;
// The certificate that the page's address names.
let linked = null;
let checks = 0;
let validUntil = Infinity;

/** Keys and ledger, each read at most once. */
function issuer({ keys, ledger }) {
  let keyring, history;
  const readKeys = () => (keyring ??= importKeyring(keys));
  const readHistory = () => (history ??= unpack(ledger).then(async (each) => verifyChain(each, await readKeys())));
  return { readKeys, readHistory };
}

async function judge(text) {
  const { envelope, wasTidied, problem } = readPaste(text);
  if (problem) return { standing: problem };
  const keys = await project.readKeys().catch(() => null);
  if (!keys) {
    const reason = isSecureContext
      ? "This browser cannot test Ed25519 signatures. Use Chrome or Edge 137, Firefox 129, Safari 17, or a later one."
      : "A browser tests signatures only in a page that is opened over https, or from a file.";
    return { standing: { state: "unknown", reason } };
  }
  const result = await verifyWith(project, envelope, Date.now());
  if (result.entry) return { ...result, wasTidied };
  // The sample key has a ledger and a clock of its own, and never joins the project's keys.
  const asSample = await verifyWith(sample, envelope, Date.parse(DATA.built));
  const isSample = Boolean(asSample.entry) || (await sample.readKeys()).has(envelope.keyid);
  return isSample ? { ...asSample, wasTidied, isSample } : result;
}

/** With the agent's newest certificate, where this file's is revoked or has lapsed. */
async function verifyWith({ readKeys, readHistory }, envelope, now) {
  const result = await verify(envelope, await readKeys(), readHistory, now);
  const { state, revocation } = result.standing;
  if (state !== "revoked" && state !== "lapsed") return result;
  const history = await readHistory().catch(() => null);
  const entry = history?.byId.has(result.entry.id) && history.successorOf(revocation ?? result.entry);
  return entry ? { ...result, successor: { entry, state: standingOf(entry, history, now).state } } : result;
}

async function check() {
  const turn = ++checks;
  validUntil = Infinity;
  if (!fileText.value.trim()) return announce("faint", "Waiting for a file", element("p", "", "The answer will appear here."));
  announce("faint", "Checking…");
  const unread = { standing: { state: "unknown", reason: "This page could not read its own ledger. Load it again." } };
  const result = await judge(fileText.value).catch(() => unread);
  // A slow answer about an earlier text must never be shown beside a later one.
  if (turn !== checks) return;
  showResult(result);
  if (result.standing.state === "valid" && !result.isSample) validUntil = result.standing.expires;
}

function laidOut(payload) {
  const text = new TextDecoder().decode(payload);
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}

function scrollToScore() {
  const lines = content.value.split("\n");
  const place = lines.findIndex((line) => line.includes('"score":'));
  content.scrollTop = (content.scrollHeight * (place - 4)) / lines.length;
}

function takeText() {
  // The address must not go on naming a certificate that another has replaced.
  if (location.hash && fileText.value !== linked) window.history.replaceState(null, "", location.pathname + location.search);
  const { envelope } = readPaste(fileText.value);
  content.value = envelope ? laidOut(envelope.payload) : "";
  original = { text: fileText.value, envelope, content: content.value };
  one("#editor").hidden = !envelope;
  scrollToScore();
  return check();
}

/** On a phone, the verdict is below the fold. */
async function takeAndShow() {
  await takeText();
  if (fileText.value) one("#verdict").scrollIntoView({ block: "nearest" });
}

function load(text) {
  fileText.value = text;
  return takeAndShow();
}

/** An address that ends in #entry-12 checks the certificate at that place in the ledger. */
async function loadLinked() {
  const [, source, sequence] = location.hash.match(/^#(entry|sample)-(\d+)$/) ?? [];
  if (!source) return;
  const ledger = await (source === "sample" ? sample : project).readHistory().catch(() => null);
  const entry = ledger?.entries[sequence - 1];
  if (entry?.kind !== "certificate") return refuse("This page holds no certificate at that address.", "unknown");
  linked = formatEnvelope(entry.envelope);
  const shown = load(linked);
  // The reader did not bring this file, and an old one may quote an answer that was never approved.
  one("#editor").hidden = true;
  await shown;
}

function loadFile(file) {
  if (!file) return;
  if (file.size > DATA.format.entryLimit) return refuse("The file is larger than any that Gatekeeper signs.");
  // Unlike File.text, a FileReader heeds the byte order mark of a file that PowerShell saved.
  const reader = new FileReader();
  reader.onloadend = () => (reader.result?.trim() ? load(reader.result) : refuse("The file is empty, or cannot be read."));
  reader.readAsText(file);
}

async function refuse(reason, state = "not_valid") {
  await load("");
  showResult({ standing: { state, reason } });
  one("#verdict").scrollIntoView({ block: "nearest" });
}

fileText.addEventListener("input", takeAndShow);
addEventListener("hashchange", loadLinked);
one("#clear").addEventListener("click", () => {
  load("");
  fileText.focus();
});
content.addEventListener("input", () => {
  const isEdited = content.value !== original.content;
  fileText.value = isEdited ? formatEnvelope({ ...original.envelope, payload: utf8(content.value) }) : original.text;
  check();
});
for (const button of all("[data-sample]")) button.addEventListener("click", () => load(DATA.sample[button.dataset.sample]));

one("#choose").addEventListener("click", () => one("#picker").click());
one("#picker").addEventListener("change", ({ target }) => {
  loadFile(target.files[0]);
  target.value = "";
});
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") loadFile(event.dataTransfer.files[0]);
  });
}

// A page that is left open must not go on saying "valid" past the expiry.
setInterval(() => Date.now() >= validUntil && check(), 30_000);
if (location.hash) loadLinked();
else takeText();
// A long ledger is ready by the time that someone has found their file. Its faults are told when a check needs it.
project.readHistory().catch(() => {});
