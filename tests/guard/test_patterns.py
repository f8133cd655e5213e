import random
import subprocess

import pytest

from gatekeeper.guard.patterns import PathPatterns, literally
from tests.support.git import git


def test_patterns_match_what_git_would_ignore(tmp_path):
    generator = random.Random(1)
    names, parts = ["a", "b", "ab", ".a", "a.b"], ["a", "b", "*", "a*", "*.b", "?", "[ab]", "[!a]", "[a-c]b", "**"]
    paths = sorted({"/".join(generator.choices(names, k=generator.randint(1, 4))) for _ in range(120)})
    git(tmp_path, "init", "-q")
    for _ in range(80):
        start = generator.choices(parts, k=generator.randint(0, 2))
        pattern = generator.choice(["", "/"]) + "/".join([*start, generator.choice(parts[:-1])])
        (tmp_path / ".gitignore").write_text(pattern)
        command = ["git", "-c", "core.excludesFile=", "check-ignore", "--no-index", *paths]
        ignored = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout.split()
        assert list(filter(PathPatterns([pattern]).matches, paths)) == ignored, pattern


@pytest.mark.parametrize("pattern", ["infra/**", "./infra", "infra/", "/infra"])
def test_a_folder_is_covered_with_all_in_it_however_it_is_written(pattern):
    matches = PathPatterns([pattern]).matches
    assert [*map(matches, ["infra", "infra/a/new\nline", "infrastructure"])] == [True, True, False]


@pytest.mark.parametrize("path", ["a*b", "[id].tsx", "what?", "a[", "]", "[]", "[!]"])
def test_a_literal_pattern_matches_only_its_path(path):
    matches = PathPatterns([literally(path)]).matches
    assert [*map(matches, [path, "aXb", "i.tsx", "whatX", f"x/{path}"])] == [True, False, False, False, False]
