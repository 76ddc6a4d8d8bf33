"""The one reader of history: commits, and the files that they changed."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from hibi_engine.errors import HibiError

from .process import GitFailed
from .repository import Repository

_MOST_ARGUMENTS = 400  # ids that fit on a command line, also on Windows

Commits = dict[str, tuple[int, list[str]]]  # each one's time and parents


class FileChange(NamedTuple):
    path: str
    old: str  # a blob id, or "" where there was no regular file
    new: str


def needs_history(why: str) -> HibiError:
    return HibiError(f"this clone is shallow, and {why}", "Run `git fetch --unshallow`.")


def commits(
    repo: Repository,
    tips: Iterable[str],
    hidden: Iterable[str] = (),
    *,
    first_parent: bool = False,
    since: int = 0,
    most: int = -1,
) -> Commits:
    """What the tips reach and the hidden ones do not. Parents come first, and otherwise the older.

    `since` and `most` leave out the oldest.
    """
    options = ["--timestamp", "--parents", "--date-order", "--reverse", f"--max-count={most}"]
    if first_parent:
        options.append("--first-parent")
    if since:
        options.append(f"--max-age={since}")
    rows = repo.run("rev-list", *options, "--stdin", stdin=_revisions(tips, hidden))
    return {id: (int(time), parents) for time, id, *parents in map(str.split, rows.splitlines())}


def touching(
    repo: Repository,
    tip: str,
    path: str,
    hidden: Iterable[str] = (),
    *,
    first_parent: bool = False,
    every_branch: bool = False,
) -> list[str]:
    """The commits that changed a file, newest first. `every_branch` adds changes that a merge dropped."""
    options = ["--first-parent"] if first_parent else ["--full-history"] if every_branch else []
    revisions = _revisions([tip], hidden)
    return repo.run("rev-list", *options, "--stdin", "--", _literal(path), stdin=revisions).split()


def common_ancestor(repo: Repository, commits: Sequence[str]) -> str | None:
    """A commit that all of these contain. One process parses each commit once, however many there are."""
    if len(commits) <= 2:
        return repo.merge_base(*commits) if len(commits) == 2 else next(iter(commits), None)
    floor = commits[0]
    for start in range(1, len(commits), _MOST_ARGUMENTS):
        try:
            floor = repo.run(
                "merge-base", "--octopus", floor, *commits[start : start + _MOST_ARGUMENTS]
            ).strip()
        except GitFailed as error:
            if error.status != 1:  # which is how it says that there is none
                raise
            return None
    return floor


def first_commit(repo: Repository, tip: str) -> str:
    return repo.run("rev-list", "--first-parent", "--max-parents=0", tip).strip()


def changes(
    repo: Repository, parents: Mapping[str, str], paths: Collection[str] = (), offline: bool = False
) -> dict[str, list[FileChange]]:
    """What each commit changed against the parent given for it, in all files or only these.

    `offline` keeps a partial clone from fetching the trees that it lacks.
    """
    pairs = "".join(f"{commit} {parent}\n" for commit, parent in parents.items()).encode()
    command = "diff-tree", "--stdin", "--always", "-r", "-z", "--no-renames", "--", *map(_literal, paths)
    output = repo.run(*command, stdin=pairs, env={"GIT_NO_LAZY_FETCH": "1"} if offline else None)
    found: dict[str, list[FileChange]] = {}
    fields: Iterator[str] = iter(output.split("\0")[:-1])
    for field in fields:
        if not field.startswith(":"):
            changed = found[field] = []
            continue
        old_mode, new_mode, old, new, _ = field[1:].split()
        blobs = old if old_mode.startswith("100") else "", new if new_mode.startswith("100") else ""
        changed.append(FileChange(next(fields), *blobs))
    return found


def changed_paths(repo: Repository, parents: Mapping[str, str]) -> dict[str, list[str]]:
    return {commit: [one.path for one in changed] for commit, changed in changes(repo, parents).items()}


def _revisions(tips: Iterable[str], hidden: Iterable[str]) -> bytes:
    return "".join([*(f"{tip}\n" for tip in tips), *(f"^{tip}\n" for tip in hidden)]).encode()


def _literal(path: str) -> str:
    return f":(top,literal){path}"
