"""Write checks/secrets/prefixes.yml from the rules of Betterleaks, the successor of Gitleaks.

python scripts/secret_prefixes.py BETTERLEAKS/config/betterleaks.toml
"""

import json
import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from re import _parser as parser  # type: ignore[attr-defined]
from typing import Any

TARGET = Path(__file__).parents[1] / "checks" / "secrets" / "prefixes.yml"
HEADER = """\
# How tokens start, in lower case, each with the length of the shortest token.
# Written by scripts/secret_prefixes.py from the rules of Betterleaks (github.com/betterleaks/betterleaks),
# which are by Zachary Rice and its contributors, under the MIT License.
"""
# A prefix that ends in punctuation is evidence enough, and providers change the lengths of their keys.
SHORTEST_BODY = 20
# Meant to be published, or as common in ordinary names as in keys.
NOT_SECRET = re.compile(r"flwpubk.*|phc_|dvc_(client|mobile)_|api-|eyj.*")


def prefixes(rule: dict[str, Any]) -> Iterator[tuple[str, int]]:
    """Only rules that match one word count, since the rest rely on the syntax of source code."""
    regex = re.sub(r"\(\?i\)|\\b|\(\?:\\\\\?\[.*", "", rule.get("regex", "")).replace("(?i:", "(?:")
    if rule.get("skipReport") or rule.get("path") or re.search(r"\\s| |\(\?:\.\||\[\[:|\(\?-?[is]:|\\z|://", regex):
        return
    shortest = parser.parse(regex).getwidth()[0]
    for keyword in rule["keywords"]:
        if NOT_SECRET.fullmatch(keyword) or not re.fullmatch(r"[a-z\d][\w.~:-]+", keyword):
            continue
        spelt = regex.lower().replace("\\.", ".")
        if keyword[-1] in "_-.~:" and (keyword in spelt or keyword[-1] == "_"):
            yield keyword, min(shortest, len(keyword) + SHORTEST_BODY)
        elif spelt.lstrip("(").startswith(keyword):
            yield keyword, max(shortest, SHORTEST_BODY)


if __name__ == "__main__":
    rules = tomllib.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))["rules"]
    found = dict(sorted((each for rule in rules for each in prefixes(rule)), reverse=True))
    TARGET.write_text(HEADER + "".join(f"{json.dumps(name)}: {found[name]}\n" for name in sorted(found)))
