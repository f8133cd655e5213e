import os
import subprocess

IDENTITY = {f"GIT_{who}_{what}": "test@localhost" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}


def git(folder, *arguments):
    command = ["git", "-C", folder, "-c", "commit.gpgsign=false", *arguments]
    done = subprocess.run(command, env=os.environ | IDENTITY, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()
