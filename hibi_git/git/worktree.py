"""The index and the working tree. Git reads them for us, since libgit2 cannot read every index."""

import os
from collections.abc import Iterator
from pathlib import Path

from .process import GitFailed
from .repository import Repository
from .trees import is_file


def staged(repo: Repository, head: str) -> Iterator[tuple[str, str | None]]:
    """Each path that differs from HEAD, with its blob: "" for no file, and None for a conflict."""
    head = head or repo.run("hash-object", "-t", "tree", "--stdin").strip()
    options = "--cached", "-z", "--no-renames", "--ita-invisible-in-index"
    fields = repo.run("diff-index", *options, head).split("\0")
    for summary, path in zip(fields[::2], fields[1::2], strict=False):
        _, mode, _, blob, status = summary.split()
        yield path, None if status == "U" else blob if is_file(mode.encode()) else ""


def edited(repo: Repository) -> set[str]:
    """The paths that may differ from HEAD, untracked ones too."""
    options = "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules"
    return {line[3:] for line in repo.run("status", *options).split("\0") if line and not line.endswith("/")}


def unmerged(repo: Repository) -> set[str]:
    return {path for _, path in _listed(repo, "--unmerged")}


def tracked(repo: Repository) -> dict[str, str]:
    """Every tracked path; with its blob if a sparse checkout leaves it out."""
    rows = _listed(repo, "--stage", "-t")
    return {path: fields.split()[2] if fields.startswith("S 100") else "" for fields, path in rows}


def spelling(repo: Repository, path: str) -> str:
    """A file or folder as git spells it, where the file system takes other spellings too."""
    ignores_case = repo.flag("core.ignoreCase")
    if not repo.root or not (ignores_case or repo.flag("core.precomposeUnicode")):
        return path
    from unicodedata import normalize

    def folded(name: str) -> str:
        return normalize("NFC", name.casefold() if ignores_case else name)

    depth, wanted = path.count("/") + 1, folded(path)
    files = repo.run(
        "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--full-name", ":/"
    ).split("\0")
    spellings = {"/".join(file.split("/")[:depth]) for file in files if folded(file).startswith(wanted)}
    same = sorted(one for one in spellings if folded(one) == wanted)
    return path if path in same or not same else same[0]


def files_with(repo: Repository, text: str) -> list[str]:
    """The working files that hold the text, untracked ones too."""
    options = "--no-recurse-submodules", "--untracked", "--no-color", "--full-name", "-alzF"
    try:
        return repo.run("grep", *options, "-e", text, "--", ":/").split("\0")[:-1]
    except GitFailed as error:
        if error.status != 1:  # which means that nothing was found
            raise
        return []


def hash_file(repo: Repository, path: str) -> str:
    return repo.run("hash-object", "--", f"{repo.root}/{path}").strip()


def as_stored(repo: Repository, path: str) -> bytes:
    """Has git convert a file, into a scratch object database: a check writes nothing to the real one."""
    import tempfile

    with tempfile.TemporaryDirectory() as scratch:
        env, place = {"GIT_OBJECT_DIRECTORY": scratch}, f"{repo.root}/{path}"
        blob = repo.run("-c", "core.safecrlf=false", "hash-object", "-w", "--", place, env=env).strip()
        return os.fsencode(repo.run("cat-file", "blob", blob, env=env))


def check_out(repo: Repository, commit: str | None, folder: Path) -> None:
    """Write a commit's files, or else the index's, with no trace in the repository and no hook run."""
    env = {"GIT_DIR": str(repo.git_dir), "GIT_WORK_TREE": str(folder)}
    whole = "-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false"
    if commit:
        env["GIT_INDEX_FILE"] = str(folder.parent / "index")
        repo.run(*whole, "read-tree", commit, env=env)
    elif index := os.environ.get("GIT_INDEX_FILE"):
        env["GIT_INDEX_FILE"] = str(repo.start / index)
    repo.run(*whole, "-C", str(folder), "checkout-index", "--all", "--ignore-skip-worktree-bits", env=env)


def _listed(repo: Repository, *options: str) -> Iterator[list[str]]:
    lines = repo.run("ls-files", "-z", *options, "--full-name", ":/").split("\0")[:-1]
    return (line.split("\t", 1) for line in lines)
