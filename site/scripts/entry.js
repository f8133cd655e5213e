// Mirrors gatekeeper/trust/certificate/envelope.py and entry.py.

/** Ends a check with this standing. */
class Refusal extends Error {
  constructor(state, reason) {
    super(reason);
    this.standing = { state, reason };
  }
}

const isText = (value) => typeof value === "string";
const isMoment = (value) => isText(value) && !Number.isNaN(Date.parse(value));

/** Reads an envelope or a Sigstore bundle, and throws for anything else. */
function parseEnvelope(text) {
  const file = JSON.parse(text);
  const { payloadType, payload, signatures } = file.dsseEnvelope ?? file;
  if (payloadType !== DATA.format.payloadType || !Array.isArray(signatures) || signatures.length !== 1) {
    throw new SyntaxError("it is not an envelope with one signature");
  }
  const { sig, keyid = "" } = signatures[0];
  if (![payload, sig, keyid].every(isText)) throw new SyntaxError("it has a field of the wrong type");
  const isRespelled = [payload, sig].some(hasSpareBits);
  return { payload: fromBase64(payload), signature: fromBase64(sig), keyid, isRespelled };
}

function formatEnvelope({ payload, signature, keyid }) {
  const signatures = [{ keyid, sig: toBase64(signature) }];
  return JSON.stringify({ payloadType: DATA.format.payloadType, payload: toBase64(payload), signatures }, null, 2);
}

/** What an envelope claims, without judging its signature. Throws where it is not ours. */
async function parseEntry(envelope) {
  const { payload, signature } = envelope;
  const { _type, predicateType, predicate: claim } = JSON.parse(fromUtf8(payload));
  if (_type !== DATA.format.statementType || !predicateType.startsWith(DATA.format.namespace)) {
    throw new SyntaxError("it is not a Gatekeeper statement");
  }
  const kind = DATA.format.kinds[predicateType];
  if (!kind) throw new Refusal("unknown", "It was made by a newer Gatekeeper than this page.");
  if (!isWellFormed(kind, claim)) throw new SyntaxError("a field is missing");
  const hash = await crypto.subtle.digest("SHA-256", joined(payload, signature));
  const digest = claim.image ? claim.image.split("@").at(-1) : null;
  return { id: `sha256:${toHex(new Uint8Array(hash))}`, kind, stamp: claim.entry, claim, digest, envelope };
}

/** The fields that a decision rests on. A time that is not one would compare as never reached. */
function isWellFormed(kind, { entry, agent, expires, trial }) {
  const stamped = Number.isInteger(entry.sequence) && isText(entry.signer) && isMoment(entry.signed);
  const grantsTime = kind === "certificate" || kind === "renewal";
  return stamped && isText(agent) && (!grantsTime || (isMoment(expires) && isMoment(trial.probed)));
}
