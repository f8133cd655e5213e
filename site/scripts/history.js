// Mirrors gatekeeper/trust/standing/history.py.

/** A ledger whose chain was verified. `voided` holds the ids of entries that a key signed after it was retired. */
class LedgerHistory {
  constructor(entries, voided) {
    this.entries = entries;
    this.voided = voided;
    this.byId = new Map(entries.map((entry) => [entry.id, entry]));
  }

  renewals(certificate) {
    return this.entries.filter(
      ({ id, kind, claim }) => kind === "renewal" && claim.certificate === certificate.id && !this.voided.has(id),
    );
  }

  /** The agent's newest certificate, if it was signed after this entry. */
  successorOf({ claim, stamp }) {
    const isLater = (each) => each.claim.agent === claim.agent && each.stamp.sequence > stamp.sequence;
    return this.entries.findLast((each) => each.kind === "certificate" && !this.voided.has(each.id) && isLater(each));
  }

  /** A revocation covers every earlier certificate for its agent and digest, even if its key was retired. */
  revocationOf(certificate) {
    return this.entries.find(
      ({ kind, stamp, claim, digest }) =>
        kind === "revocation" &&
        claim.agent === certificate.claim.agent &&
        digest === certificate.digest &&
        stamp.sequence > certificate.stamp.sequence,
    );
  }
}
