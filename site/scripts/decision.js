// The trust decision. It mirrors gatekeeper/trust/standing/decision.py, step by step, and touches neither page nor clock.

/** A file's standing, with its entry if it is authentic. `readHistory` gives null where no ledger was published. */
async function verify(envelope, keys, readHistory, now) {
  let entry;
  try {
    entry = await authenticate(envelope, keys);
    // What is wrong with the file itself needs no ledger, and outranks any trouble with one.
    const alone = standingOfFile(entry, keys, null, now);
    if (alone.state === "not_valid" || alone.state === "revoked") return { standing: alone, entry };
    const history = await readHistory();
    return { standing: standingOfFile(entry, keys, history, now), entry, history };
  } catch (problem) {
    if (problem instanceof Refusal) return { standing: problem.standing, entry };
    throw problem;
  }
}

/** Only pinned keys are tried, whatever the file says about its own. */
async function authenticate(envelope, keys) {
  let signer;
  for (const key of keys.values()) signer ??= (await isSignedBy(envelope, key)) ? key : undefined;
  if (!signer && keys.has(envelope.keyid)) {
    throw new Refusal("not_valid", "The signature does not match: the file was edited after it was signed.");
  }
  if (!signer) throw new Refusal("not_valid", "The signature is not from a key that this project trusts.");
  const entry = await parseEntry(envelope).catch((problem) => {
    if (problem instanceof Refusal) throw problem;
    throw new Refusal("not_valid", "The signature is good, but what it signs is not a Gatekeeper statement.");
  });
  if (entry.stamp.signer !== signer.id) throw new Refusal("not_valid", "It names another key than the one that signed it.");
  return entry;
}

/** Each entry signs the id of the one before, so a key's last signature in a row vouches for its earlier ones. */
async function verifyChain(envelopes, keys) {
  const broken = (fault) => new Refusal("unknown", `The ledger in this page cannot be trusted: ${fault}.`);
  const entries = await Promise.all(
    envelopes.map((each, index) => parseEntry(each).catch(() => Promise.reject(broken(`entry ${index + 1} is damaged`)))),
  );
  for (const [index, { stamp }] of entries.entries()) {
    const number = index + 1;
    const [previous, ledger] = index ? [entries[index - 1].id, entries[0].id] : [null, null];
    if (stamp.sequence !== number || stamp.previous !== previous || stamp.ledger !== ledger) {
      throw broken(`its chain breaks at entry ${number}`);
    }
    if (!keys.has(stamp.signer)) throw broken(`entry ${number} is not signed by a trusted key`);
    const vouchedFor = entries[number]?.stamp.signer === stamp.signer;
    if (!vouchedFor && !(await isSignedBy(envelopes[index], keys.get(stamp.signer)))) {
      throw broken(`the signature of entry ${number} does not match`);
    }
  }
  return entries.length ? new LedgerHistory(entries, signedAfterRetirement(entries, keys)) : null;
}

/** Judged by place in the chain, never by the entry's own date, which a thief would choose. */
function signedAfterRetirement(entries, keys) {
  const voided = new Set();
  for (const { id, retirement } of keys.values()) {
    if (!retirement) continue;
    const last = entries.findIndex((entry) => entry.id === retirement.last_entry);
    for (const entry of entries.slice(last + 1)) if (entry.stamp.signer === id) voided.add(entry.id);
  }
  return voided;
}

/** A renewal stands or falls with the certificate that it renews: an old one must not hide a revocation. */
function standingOfFile(entry, keys, history, now) {
  const doubt = doubtAbout(entry, keys, history);
  if (doubt?.state === "not_valid") return doubt;
  if (entry.kind === "revocation") return { state: "revoked", reason: entry.claim.reason, revocation: entry };
  if (entry.kind === "certificate") return doubt ?? standingOf(entry, history, now);
  if (entry.kind !== "renewal") return { state: "not_valid", reason: `This is a signed ${entry.kind}, not a certificate.` };
  if (doubt) return doubt;
  const certificate = history?.byId.get(entry.claim.certificate);
  if (certificate?.kind === "certificate") return standingOfFile(certificate, keys, history, now);
  return { state: "unknown", reason: "This page does not hold the certificate that it renews." };
}

/** Why an authentic entry of any kind cannot be relied on, if there is a reason. */
function doubtAbout(entry, keys, history) {
  const { retirement } = keys.get(entry.stamp.signer);
  if (retirement && (Date.parse(entry.stamp.signed) >= Date.parse(retirement.since) || history?.voided.has(entry.id))) {
    return { state: "not_valid", reason: "It was signed with a key that had been retired." };
  }
  if (history && !history.byId.has(entry.id)) {
    return { state: "unknown", reason: "This page’s ledger does not hold it. It may be newer than the page, or from another ledger." };
  }
  if (retirement && !history) {
    return { state: "unknown", reason: "Its key has been retired, and only the ledger can show that it was signed before." };
  }
  return null;
}

/** Where a certificate stands that is beyond doubt. With no history, only its own expiry can end it. */
function standingOf(certificate, history, now) {
  // Nothing outweighs a revocation: not a later pass, and not a clock that is set back.
  const revocation = history?.revocationOf(certificate);
  if (revocation) return { state: "revoked", reason: revocation.claim.reason, revocation };
  // Evidence counts from when probing began.
  const hasBegun = ({ claim }) => Date.parse(claim.trial.probed) <= now + DATA.format.clockSkew;
  if (!hasBegun(certificate)) {
    return { state: "unknown", reason: "Its evidence is dated in the future. Is this device’s clock right?" };
  }
  const expiryOf = (entry) => (entry ? Date.parse(entry.claim.expires) : -Infinity);
  const renewals = history?.renewals(certificate).filter(hasBegun) ?? [];
  const renewal = renewals.reduce((best, each) => (expiryOf(each) > expiryOf(best) ? each : best), null);
  const expires = Math.max(expiryOf(certificate), expiryOf(renewal));
  // Trust runs out, so a dead schedule or a withheld revocation ends here.
  if (now >= expires) {
    return { state: "lapsed", reason: "Its time ran out, and this page knows of no re-check that renewed it.", expires, renewal };
  }
  return { state: "valid", reason: "What it says was signed by a trusted key, and is still in force.", expires, renewal };
}
