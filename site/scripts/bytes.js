// What `gatekeeper site` put in the page: see gatekeeper/pages/check.py.
const DATA = JSON.parse(document.getElementById("data").textContent);

const utf8 = (text) => new TextEncoder().encode(text);
const fromUtf8 = (bytes) => new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** DSSE allows both alphabets. Unlike atob, this takes no spaces and no missing padding. */
function fromBase64(text) {
  if (text.length % 4 || !/^[\w+/-]*={0,2}$/.test(text)) throw new SyntaxError("it is not base64");
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** The letter before the padding has bits that stand for nothing. An encoder leaves them at zero. */
const hasSpareBits = (base64) => /[^AQgw]==$|[^AEIMQUYcgkosw048=]=$/.test(base64.slice(-3));

function joined(first, second) {
  const bytes = new Uint8Array(first.length + second.length);
  bytes.set(first);
  bytes.set(second, first.length);
  return bytes;
}

/** The envelopes of a ledger, as `_packed` wrote them. */
async function unpack(packed) {
  const stream = new Blob([fromBase64(packed)]).stream().pipeThrough(new DecompressionStream("deflate"));
  const buffer = await new Response(stream).arrayBuffer();
  const lengths = new DataView(buffer);
  let offset = 0;
  const next = () => {
    const part = new Uint8Array(buffer, offset + 4, lengths.getUint32(offset));
    offset += 4 + part.length;
    return part;
  };
  const envelopes = [];
  while (offset < buffer.byteLength) envelopes.push({ payload: next(), signature: next() });
  return envelopes;
}
