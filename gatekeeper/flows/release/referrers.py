"""Sigstore bundles as OCI referrers of an image, laid out as cosign lays them out."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.files import digest
from gatekeeper.flows.release.registry import REPLY_LIMIT, Repository
from gatekeeper.trust.certificate.envelope import BUNDLE_TYPE

MANIFEST = "application/vnd.oci.image.manifest.v1+json"
INDEX = "application/vnd.oci.image.index.v1+json"
EMPTY = "application/vnd.oci.empty.v1+json"
ANY_IMAGE = ", ".join(
    (
        MANIFEST,
        INDEX,
        "application/vnd.docker.distribution.manifest.v2+json",
        "application/vnd.docker.distribution.manifest.list.v2+json",
    )
)
MOST_REFERRERS = 1000
MOST_PAGES = 100
LISTING_ATTEMPTS = 5

_NEXT_PAGE = re.compile(r'<([^>]+)>\s*;\s*rel="?next')


class _Descriptor(Struct, rename="camel", omit_defaults=True):
    media_type: str
    # It becomes part of a URL.
    digest: Annotated[str, Meta(pattern=r"^\w+:\w+$")]
    size: int
    artifact_type: str | None = None
    annotations: dict[str, str] | None = None


class _Index(Struct):
    manifests: list[_Descriptor] | None = None


class _Manifest(Struct):
    layers: list[_Descriptor] | None = None


def add_bundle(repository: Repository, image_digest: str, bundle: bytes, annotations: Mapping[str, str]) -> None:
    """The same bundle gives the same manifest, so adding it twice changes nothing."""
    document: dict[str, Any] = {
        "schemaVersion": 2,
        "mediaType": MANIFEST,
        "artifactType": BUNDLE_TYPE,
        "subject": _subject(repository, image_digest),
        "config": _upload(repository, EMPTY, b"{}"),
        "layers": [_upload(repository, BUNDLE_TYPE, bundle)],
        "annotations": annotations,
    }
    manifest = msgspec.json.encode(document)
    stored = repository.send("PUT", f"manifests/{digest(manifest)}", manifest, MANIFEST)
    # A registry with the referrers API says so, and keeps the list itself.
    if "OCI-Subject" not in stored.headers:
        referrer = _Descriptor(MANIFEST, digest(manifest), len(manifest), BUNDLE_TYPE, dict(annotations))
        _list_under_tag(repository, image_digest, referrer)


def bundles_of(repository: Repository, image_digest: str) -> Iterator[bytes]:
    """Anyone who may push can add to these, so they are only candidates."""
    listed = _listed_by_api(repository, image_digest) + _listed_under_tag(repository, image_digest)
    # Some registries report the type of the empty config in place of the artifact's.
    wanted = {each.digest for each in listed if each.artifact_type in (BUNDLE_TYPE, EMPTY, None)}
    if len(wanted) > MOST_REFERRERS:
        raise NoVerdictError(f"The image has more than {MOST_REFERRERS:,} attachments.", "Name the certificate's file.")
    for name in sorted(wanted):
        manifest = repository.find(f"manifests/{name}", MANIFEST)
        layers = repository.decode(manifest, _Manifest).layers if manifest else None
        # Other tools attach bundles too, and a bill of materials can be far larger than any certificate.
        layer = next((each for each in layers or () if each.media_type == BUNDLE_TYPE), None)
        if layer and layer.size <= REPLY_LIMIT and (blob := repository.find(f"blobs/{layer.digest}")):
            yield blob.body


def _subject(repository: Repository, image_digest: str) -> _Descriptor:
    image = repository.find(f"manifests/{image_digest}", ANY_IMAGE)
    if not image or digest(image.body) != image_digest:
        raise NoVerdictError(
            f"The registry {repository.host} has no image {image_digest} in this repository.",
            "Push the image first, and certify the digest that the push reports.",
        )
    return _Descriptor(image.headers.get("Content-Type", MANIFEST).partition(";")[0], image_digest, len(image.body))


def _upload(repository: Repository, media_type: str, content: bytes) -> _Descriptor:
    place = repository.send("POST", "blobs/uploads/", b"").headers.get("Location", "")
    repository.send("PUT", f"{place}{'&' if '?' in place else '?'}digest={digest(content)}", content)
    return _Descriptor(media_type, digest(content), len(content))


def _listed_by_api(repository: Repository, image_digest: str) -> list[_Descriptor]:
    listed: list[_Descriptor] = []
    path = f"referrers/{image_digest}"
    for _ in range(MOST_PAGES):
        if not (page := repository.find(path, INDEX)):
            return listed
        listed += repository.decode(page, _Index).manifests or ()
        if not (following := _NEXT_PAGE.search(page.headers.get("Link", ""))):
            return listed
        path = following[1]
    raise NoVerdictError(f"The registry {repository.host} lists more than {MOST_PAGES} pages of attachments.")


def _listed_under_tag(repository: Repository, image_digest: str) -> list[_Descriptor]:
    index = repository.find(_fallback_tag(image_digest), ANY_IMAGE)
    return (repository.decode(index, _Index).manifests if index else None) or []


def _list_under_tag(repository: Repository, image_digest: str, referrer: _Descriptor) -> None:
    """A tag has no compare-and-swap, so it is read back in case another writer replaced it."""
    for _ in range(LISTING_ATTEMPTS):
        listed = _listed_under_tag(repository, image_digest)
        if any(each.digest == referrer.digest for each in listed):
            return
        index = {"schemaVersion": 2, "mediaType": INDEX, "manifests": [*listed, referrer]}
        repository.send("PUT", _fallback_tag(image_digest), msgspec.json.encode(index), INDEX)
    raise NoVerdictError(f"The registry {repository.host} does not keep the list of attachments.", "Try again.")


def _fallback_tag(image_digest: str) -> str:
    return f"manifests/{image_digest.replace(':', '-')}"
