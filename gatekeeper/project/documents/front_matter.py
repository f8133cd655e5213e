"""The front matter of a page, which is for the site's generator and which no reader sees."""

import re

# YAML between lines of ---, or TOML between lines of +++. A page may also just start with a rule.
_FRONT_MATTER = re.compile(
    r"\s*+(?:---[ \t]*\n(?P<yaml>(?:\s*+#.*\n)*+\s*+(?:[\"']?[\w-]+[\"']? *:(?s:.*?)\n)??)(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*\n(?P<toml>(?s:.*?)\n)\+\+\+)[ \t]*(?:\n|\Z)"
)
# As Hugo, Docusaurus, Jekyll and Pelican mark one.
_DRAFT = re.compile(
    r"""^["']?(?:draft["']? *[:=] *["']?(?:true|yes)|published["']? *[:=] *["']?(?:false|no)"""
    r"""|status["']? *[:=] *["']?draft)["']?\s*(?:#.*)?$""",
    re.IGNORECASE | re.MULTILINE,
)


def without_front_matter(text: str) -> str:
    return text[found.end() :] if (found := _FRONT_MATTER.match(text)) else text


def is_draft(text: str) -> bool:
    found = _FRONT_MATTER.match(text)
    return bool(found and _DRAFT.search(found["yaml"] or found["toml"] or ""))
