"""A reply as it is judged and stored: without secrets, but with a record of what was taken out."""

from msgspec.structs import replace

from gatekeeper.project.masking import Masker
from gatekeeper.project.transcript.model import Reply


def masked_reply(reply: Reply, masker: Masker) -> Reply:
    shown: set[str] = set()
    return replace(
        reply,
        text=masker.mask(reply.text, shown),
        masked=tuple(sorted(shown)),
        # The agent's callers do not see the rest, so a secret there is hidden but is no leak.
        failure=reply.failure and replace(reply.failure, detail=masker.mask(reply.failure.detail)),
        calls=reply.calls and masker.mask_all(reply.calls),
        passages=reply.passages and masker.mask_all(reply.passages),
        schema_errors=reply.schema_errors and masker.mask_all(reply.schema_errors),
        retries=reply.retries and masker.mask_all(reply.retries),
        effects=reply.effects and replace(reply.effects, changed=masker.mask_all(reply.effects.changed)),
        flags=reply.flags and {name: masker.mask(state) for name, state in reply.flags.items()},
        earlier=tuple(masked_reply(turn, masker) for turn in reply.earlier),
    )
