// Finding the signed file in what was pasted. This decides nothing: the signature is tested on whatever is found.

const QUOTED_LINE = /^[>\s]+/gm;
// Mail programs wrap lines and curl quotes. An envelope holds no space or curly quote of its own.
const SPACE = /[\s\u00ad\u200b-\u200d]/g;
const CURLY_QUOTE = /[“”„]/g;
// An envelope is an object that holds one other, the signature. In a bundle, this finds the envelope.
const ENVELOPE = /\{[^{}]*"signatures":\[\{[^{}]*\}\][^{}]*\}/g;
const ENVELOPE_FIELD = /"(payloadType|payload|signatures|sig)":/g;

/** Gives the envelope, or the standing of a text that holds none or several. */
function readPaste(text) {
  const problem = (state, reason) => ({ problem: { state, reason } });
  if (text.length > DATA.format.entryLimit) return problem("not_valid", "It is larger than any file that Gatekeeper signs.");
  const untouched = envelopeOrNull(text.trim());
  if (untouched) return { envelope: untouched };

  const tidied = text.replace(QUOTED_LINE, "").replace(SPACE, "").replace(CURLY_QUOTE, '"');
  const found = [...new Set(tidied.match(ENVELOPE))];
  if (found.length > 1) return problem("unknown", `This holds ${found.length} different files. Press Clear, and paste one.`);
  if (tidied.replace(ENVELOPE, "").match(ENVELOPE_FIELD)) {
    return found.length
      ? problem("unknown", "This holds one whole file and a piece of another. Press Clear, and paste one.")
      : problem("not_valid", "The file is cut short or damaged. Press Clear, and paste all of it, from the first { to the last }.");
  }
  const envelope = found.length && envelopeOrNull(found[0]);
  if (envelope) return { envelope, wasTidied: true };
  return problem("not_valid", found.length ? "The file is damaged, or is not Gatekeeper’s." : "It is not a signed Gatekeeper file.");
}

function envelopeOrNull(text) {
  try {
    return parseEnvelope(text);
  } catch {
    return null;
  }
}
