"""What the codes in a model provider's error mean. They come under an HTTP status, or inside a stream."""

from collections.abc import Iterator
from typing import Any

# From Azure's content filter and OpenAI's usage policies.
_BLOCKED = {"content_filter", "content_policy_violation", "invalid_prompt", "bio_policy"}
# These come with HTTP 429, as a rate limit does, but waiting does not help. The last is Anthropic's.
_OUT_OF_QUOTA = {
    "insufficient_quota",
    "credit_balance_exhausted",
    "organization_usage_limit_exceeded",
    "organization_spend_limit_exceeded",
    "project_spend_limit_exceeded",
    "api_key_spend_limit_exceeded",
    "enforced_spend_limit_reached",
}
_BUSY = {
    *("rate_limit_exceeded", "slow_down", "server_is_overloaded"),  # OpenAI
    *("rate_limit_error", "overloaded_error"),  # Anthropic
    *("RESOURCE_EXHAUSTED", "UNAVAILABLE"),  # Gemini
}


def is_blocked(error: Any) -> bool:
    return not _BLOCKED.isdisjoint(_codes(error))


def is_out_of_quota(error: Any) -> bool:
    return not _OUT_OF_QUOTA.isdisjoint(_codes(error))


def is_busy(error: Any) -> bool:
    return not _BUSY.isdisjoint(_codes(error)) and not is_out_of_quota(error)


def _codes(error: Any) -> Iterator[str]:
    if isinstance(error, dict):
        yield from (code for key in ("code", "type", "status", "error_code") if isinstance(code := error.get(key), str))
        yield from _codes(error.get("error"))
        yield from _codes(error.get("details"))
