"""The index of a repository's snapshots, and its cache."""

from hibi_engine.index import Reason, State
from hibi_git.index import Indexes
from hibi_git.workspace import Workspace


def index_at(workspace, revision=None):
    return Indexes(workspace.snapshots).of(workspace.snapshot(revision))


def test_each_snapshot_has_its_own_files(repo):
    repo.commit({"net/__init__.py": "from .a import *\n", "net/a.py": "OLD = 1\n"})
    repo.git("mv", "net/a.py", "net/b.py")
    repo.commit({"net/__init__.py": "from .b import *\n", "net/b.py": "NEW = 1\n"})
    repo.write({"net/b.py": "DRAFT = 1\n"})
    workspace = Workspace(repo.path)
    indexes = Indexes(workspace.snapshots)

    def names(revision):
        index = indexes.of(workspace.snapshot(revision))
        wanted = ("OLD", "NEW", "DRAFT", "a", "b")
        return [name for name in wanted if index.imported("python", "net", (name,)).state == State.FOUND]

    assert [names(revision) for revision in ("HEAD~", None, "HEAD")] == [
        ["OLD", "a"],
        ["DRAFT", "b"],
        ["NEW", "b"],
    ]


def test_a_version_of_a_file_is_read_once_across_runs_and_paths(repo):
    read = []

    def length(text):
        read.append(text.path)
        return len(text.content)

    repo.commit({"a.py": "a = 1\n"})
    first = Workspace(repo.path)
    assert index_at(first).files.derive(["a.py"], "lengths", length, int) == {"a.py": 6}
    first.cache.save()
    repo.commit({"copy.py": "a = 1\n", "same.js": "a = 1\n"})
    index_at(Workspace(repo.path)).files.derive(["a.py", "copy.py", "same.js"], "lengths", length, int)
    assert read == ["a.py", "same.js"]


def test_many_files_give_the_same_outlines_as_few(repo):
    repo.commit({f"net/part{number}.py": f"def run(a={number}): ...\n" for number in range(60)})
    runs = index_at(Workspace(repo.path)).named("run")
    assert {one.path: one.definition.parameters[0].default.text for one in runs} == {
        f"net/part{number}.py": str(number) for number in range(60)
    }


def test_line_ends_and_a_bom_change_nothing_and_other_encodings_are_unknown(repo):
    repo.commit(
        {"net/__init__.py": "", "net/a.py": b"\xef\xbb\xbfA = 1\r\nB = 2\r\n", "net/b.py": b"# \xe9\nA = 1\n"}
    )
    index = index_at(Workspace(repo.path))
    assert [index.imported("python", "net.a", (name,)).entities[0].line for name in "AB"] == [1, 2]
    assert index.imported("python", "net.b", ("A",)).reason == Reason.UNREADABLE
