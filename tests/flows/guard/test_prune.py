"""Old saved files can be deleted, and the history stays."""

import os


def test_pruning_keeps_the_log_and_what_recent_turns_need(workspace):
    workspace.write({"a": "first\n"})
    workspace.turn("echo second > a")
    for saved in workspace.state.glob("gatekeeper/guard/*/objects/*"):
        os.utime(saved, (0, 0))
    workspace.turn("echo third > a")

    assert "Deleted 1 saved file (0.0 MB), and kept 2" in workspace.run("guard", "prune").output

    assert "pruned" in workspace.run("guard", "diff", 1).output
    refused = workspace.run("guard", "rollback", 0)
    assert (refused.code, "of a were pruned" in refused.output, workspace.read("a")) == (3, True, "third\n")
    assert (workspace.run("guard", "rollback", 1).code, workspace.read("a")) == (0, "second\n")
    assert workspace.outcomes() == [("committed", 1), ("committed", 2), ("aborted", 2), ("committed", 3)]


def test_pruning_spares_a_running_turn(workspace):
    workspace.configure(checks=["until grep -q go signal; do sleep 0.02; done # paused"])
    workspace.write({"signal": ""})
    turn = workspace.start_turn("echo new > a").paused()

    assert "Deleted 0" in workspace.run("guard", "prune", "--older-than", "1ms").output
    workspace.write({"signal": "go"})
    assert (turn.finish().code, workspace.read("a")) == (0, "new\n")
