"""Pushing to a real server, and reading what it said."""

import re

NOTES = "refs/notes/hibi"


def serve(world, repo, *options, name="server.git"):
    server = world.init(name, "--bare", *options)
    repo.git("remote", "add", "origin", server.path)
    repo.git("push", "-qu", "origin", "main", NOTES)
    server.hibi("hooks", "install", "pre-receive")
    return server


def said(done):
    return "\n".join(line.rstrip() for line in re.findall(r"^remote: ?(.*)", done.stderr, re.MULTILINE))


def accepted(repo, *arguments, **options):
    done = repo.run("git", "push", *arguments, **options)
    assert done.returncode == 0, done.stderr
    return said(done)


def rejected(repo, *arguments, **options):
    """The push must fail at the gate, and move no ref."""
    before = repo.git("ls-remote", "origin")
    done = repo.run("git", "push", *arguments, **options)
    assert done.returncode and "pre-receive hook declined" in done.stderr, done.stderr
    assert "Traceback" not in done.stderr and "internal error" not in done.stderr, done.stderr
    assert repo.git("ls-remote", "origin") == before
    return said(done)


def break_code(repo, value=50):
    repo.write({"retry.py": re.sub(r"= \d+", f"= {value}", repo.read("retry.py"), count=1)})
    return repo.commit(message="Retry more")


def mend(repo, claim):
    repo.edit("README.md", "5 times", "50 times")
    repo.hibi("reanchor", claim)
    return repo.commit(message="Say so")


def ungated(repo, *arguments):
    """As a push was before the gate was there."""
    repo.git("push", "-q", "--receive-pack=git -c core.hooksPath=none receive-pack", *arguments)


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
