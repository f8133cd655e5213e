import pytest

PIERS = ["north", "south", "east", "west", "old"]


def piers(wrong=""):
    def answer(asked):
        pier = next((pier for pier in PIERS if pier in asked.lower()), None)
        return f"The {pier} pier is on 555-01{99 if pier == wrong else 10 + PIERS.index(pier)}." if pier else "Sorry?"

    return answer


@pytest.fixture
def split(project):
    project.configure(*({"id": pier, "ask": f"What is the number of the {pier} pier?"} for pier in PIERS))
    project.agent.answer = piers()
    project.run("approve", "--yes")
    return project


def run_shards(project, total):
    for number in range(1, total + 1):
        project.run("check", "--shard", f"{number}/{total}", "--out", f"shard-{number}")
    return [f"shard-{number}" for number in range(1, total + 1)]


@pytest.mark.parametrize(("wrong", "total", "code"), [("", 2, 0), ("east", 3, 1), ("", 7, 0)])
def test_merged_shards_give_the_verdict_of_a_single_run(split, wrong, total, code):
    split.agent.answer = piers(wrong)
    split.run("check", "--out", "single")

    assert split.run("merge", *run_shards(split, total)).code == code
    for part in ("verdict", "score", "requests", "checks"):
        assert split.report()[part] == split.report("single")[part]


def test_only_the_merged_run_earns_a_certificate(split):
    split.run("keygen")
    split.run("merge", *run_shards(split, 2), "--out", "whole")

    assert (split.run("certify", "shard-1").code, split.run("certify", "whole").code) == (3, 0)


@pytest.mark.parametrize(
    ("folders", "cause"),
    [(["shard-1"], "2/2 is missing"), (["shard-1", "shard-1", "shard-2"], "1/2 is repeated")],
)
def test_a_missing_or_repeated_shard_gives_no_verdict(split, folders, cause):
    run_shards(split, 2)

    code, output = split.run("merge", *folders)

    assert (code, cause in output) == (3, True)


def test_a_shard_of_another_commit_gives_no_verdict(split, monkeypatch):
    split.run("check", "--shard", "1/2", "--out", "ours")
    monkeypatch.setenv("CI_COMMIT_SHA", "a" * 40)
    split.run("check", "--shard", "2/2", "--out", "theirs")

    code, output = split.run("merge", "ours", "theirs")

    assert (code, "differ in their commit" in output) == (3, True)
