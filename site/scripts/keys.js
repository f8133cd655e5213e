// Mirrors gatekeeper/trust/certificate/keys.py.

const FIELD = 2n ** 255n - 19n;
const ORDER_EIGHT = 2707385501144840649318225287225658788936804267575313519463743609750303402022n;
const SMALL_ORDER = [0n, 1n, FIELD - 1n, ORDER_EIGHT, FIELD - ORDER_EIGHT];

/** Anyone can sign for a key of small order. libsodium refuses such points, and WebCrypto may not. */
function isWeak(point) {
  const y = BigInt(`0x${toHex(point.toReversed())}`) % 2n ** 255n;
  return y >= FIELD || SMALL_ORDER.includes(y);
}

/** Trusted keys by id. Rejects in a browser that has no Ed25519, or offers none to this page. */
async function importKeyring(pinned) {
  const keys = new Map();
  for (const { id, raw, retirement } of pinned) {
    const point = fromBase64(raw);
    const handle = await crypto.subtle.importKey("raw", point, "Ed25519", false, ["verify"]);
    keys.set(id, { id, point, handle, retirement });
  }
  return keys;
}

async function isSignedBy({ payload, signature }, key) {
  if (signature.length !== 64 || isWeak(key.point) || isWeak(signature.subarray(0, 32))) return false;
  const type = DATA.format.payloadType;
  const signed = joined(utf8(`DSSEv1 ${type.length} ${type} ${payload.length} `), payload);
  return crypto.subtle.verify("Ed25519", key.handle, signature, signed);
}
