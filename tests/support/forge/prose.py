"""What a forge would act on in a description or a comment."""

import re

from markdown_it import MarkdownIt

# GitLab looks for quick actions with raw HTML switched off.
_PARSER = MarkdownIt("commonmark", {"html": False})


def tokens(body):
    return _PARSER.parse(body.replace("\r", ""))


def quick_actions(body):
    paragraphs = (token.content for token in tokens(body) if token.type == "inline" and token.level == 1)
    return [line for text in paragraphs for line in text.split("\n") if re.match(r"/\w", line)]


def references(body):
    """Mentions and links to issues or merge requests, outside code."""
    texts = (child.content for token in tokens(body) for child in token.children or () if child.type == "text")
    return [found for text in texts for found in re.findall(r"(?<!\w)(?:@[\w.-]+|[#!]\d+)", text)]
