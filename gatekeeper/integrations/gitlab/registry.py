"""Keeping a certified image in GitLab's registry, which deletes a digest a day after its last tag moves on."""

import re

from msgspec import Struct

from gatekeeper.core.environment import variable
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.files import hex_of
from gatekeeper.flows.release.referrers import ANY_IMAGE
from gatekeeper.flows.release.registry import Repository
from gatekeeper.integrations.forge.needs import Need, need
from gatekeeper.integrations.gitlab.api import GitLabApi
from gatekeeper.trust.certificate.claims import digest_in, repository_in

TAG_PREFIX = "certified-"


class CleanupPolicy(Struct):
    enabled: bool = False
    # Each must match a whole tag.
    name_regex: str | None = None
    name_regex_keep: str | None = None


def tag_certified(image: str) -> str | None:
    """Returns the new name. An image in another registry is left alone."""
    name, digest = repository_in(image), digest_in(image)
    if not name.startswith(f"{variable('CI_REGISTRY')}/"):
        return None
    repository, tag = Repository(name, push=True), TAG_PREFIX + hex_of(digest)
    if not (manifest := repository.find(f"manifests/{digest}", ANY_IMAGE)):
        raise NoVerdictError(f"The registry has no image {image}.")
    repository.send("PUT", f"manifests/{tag}", manifest.body, manifest.headers["Content-Type"])
    return f"{name}:{tag}"


def cleanup_need(api: GitLabApi, policy: CleanupPolicy | None) -> Need:
    policy = policy or CleanupPolicy()
    removes = policy.enabled and _takes_our_tags(policy.name_regex) and not _takes_our_tags(policy.name_regex_keep)
    keep = "|".join(filter(None, (policy.name_regex_keep, f"{TAG_PREFIX}.*")))
    return need(
        "The registry's cleanup policy",
        {"it removes certified images, which can then be neither re-checked nor rolled back to": removes},
        f"keep the tags that match {TAG_PREFIX}.*",
        lambda: api.change("PUT", "", container_expiration_policy_attributes={"name_regex_keep": keep}),
    )


def _takes_our_tags(pattern: str | None) -> bool:
    try:
        return bool(pattern and re.fullmatch(pattern, TAG_PREFIX + "0" * 64))
    except re.error:
        return False
