"""Files as users save them, and files that are not text."""

import os
import unicodedata

import pytest

from tests.world import DOC, RETRY

SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace("    ", "\t"),
    "no final newline": lambda text: text.rstrip("\n"),
    "trailing spaces": lambda text: text.replace("\n", " \n"),
}


@pytest.mark.parametrize("saved_as", SAVED_AS.values(), ids=SAVED_AS)
def test_how_a_file_is_saved_changes_nothing(world, repo, claim, saved_as):
    repo.record("time out after", "retry.py::pause")
    files = {"README.md": saved_as(DOC), "retry.py": saved_as(RETRY)}
    repo.write(files)
    assert repo.hibi("check")["summary"]["clean"] == 2
    other = world.init("other")
    other.commit(files)
    assert other.record() == claim
    other.edit("retry.py", "5", "50")
    assert other.verdict()["notes"][0] == "MAX_RETRIES: 5 -> 50"


@pytest.mark.parametrize("setting", ["core.autocrlf=true", "core.eol=crlf"])
def test_a_converting_checkout_agrees_with_its_commit(world, repo, setting):
    repo.commit({".gitattributes": "* text\n"})
    clone = world.clone(repo, "clone", "-c", setting)
    assert "\r\n" in clone.read("retry.py")
    clone.edit("README.md", "minute", "second")
    clone.record()
    clone.commit()
    assert clone.git("notes", "--ref", "hibi", "list").split()[1] == clone.git("rev-parse", "HEAD:README.md")
    assert clone.check()["verdicts"] == clone.check("--ref", "HEAD")["verdicts"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Le client réessaie 5 fois après un échec.",
        "クライアントは失敗すると5回まで再試行します。",
        "يعيد العميل المحاولة 5 مرات قبل أن يتوقف.",
        "🔁 The client 👩‍💻 retries 5 times.",
    ],
)
def test_any_script(repo, sentence):
    repo.commit({"README.md": f"# 🌍\n\n{sentence}\n"})
    repo.record(unicodedata.normalize("NFD", sentence))
    repo.write({"README.md": unicodedata.normalize("NFD", f"# 🌍🌏\n\n{sentence}\n")})
    assert repo.state() == "holds"
    repo.edit("README.md", "5", "7")
    assert repo.verdict()["doc"] == "changed"


@pytest.mark.parametrize(
    "name", ["with space", "it's", "[x]*", "ünï 文", "-dash", "$(touch pwned)", ":(top)a"]
)
def test_any_path(repo, name):
    repo.commit({f"{name}.md": DOC, f"{name}/retry.py": RETRY})
    repo.record(code=f"./{name}/retry.py::MAX_RETRIES", doc=f"./{name}.md")
    commit = repo.commit({f"{name}/retry.py": RETRY.replace("5", "50")})
    repo.commit({"other": "1"})
    verdict = repo.verdict(f"--doc=./{name}.md")
    assert (verdict["locations"]["code"][0]["file"], verdict["brokenBy"]) == (f"{name}/retry.py", commit)
    repo.commit({f"{name}/retry.py": RETRY.replace("MAX_RETRIES", "MAX_TRIES")})
    suggested = repo.text("reanchor", verdict["assertionId"], "--suggest")
    command = next(line.partition("$ ")[2] for line in suggested.splitlines() if "$ hibi" in line)
    assert repo.run("sh", "-c", command).returncode == 0
    assert (repo.state(), (repo.path / "pwned").exists()) == ("holds", False)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("MAX_RETRIES = 5  # é\n".encode("latin-1"), "retry.py is not UTF-8 text (line 1)"),
        (RETRY.encode("utf-16-le"), "retry.py is binary or UTF-16"),
        (RETRY.encode() + b"#" * 2**24, "retry.py is larger than 16 MiB"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "retry.py is stored in Git LFS"),
    ],
    ids=["latin-1", "utf-16", "oversized", "lfs"],
)
def test_a_file_that_cannot_be_read_is_named_and_hides_no_other_verdict(repo, claim, content, cause):
    repo.commit({"pause.py": "PAUSE = 60\n"})
    repo.record("time out after", "pause.py::PAUSE")
    repo.write({"retry.py": content})
    assert cause in repo.error("record", "--doc", "README.md", "--doc-line", "5", "--code", "retry.py:1")
    drafted = repo.check()
    repo.commit()
    for result in (drafted, repo.check("--ref", "HEAD")):
        assert (result["summary"]["clean"], result["summary"]["gating"]) == (1, 1)
        assert cause in " ".join(result["verdicts"][0]["notes"])


@pytest.mark.skipif(os.name != "posix", reason="needs symlinks")
def test_a_symlink_never_leads_outside(world, repo):
    repo.commit({"src/retry.py": RETRY})
    repo.record(code="src/retry.py::MAX_RETRIES")
    (repo.path / "src").rename(outside := world.root / "outside")
    (outside / "retry.py").write_text("MAX_RETRIES = 'tangerine'\n")
    (repo.path / "src").symlink_to(outside)
    (repo.path / "link.py").symlink_to(outside / "retry.py")
    assert repo.verdict()["code"] == "orphaned" and "tangerine" not in repo.text("check", status=2)
    for name in ("src/retry.py", "link.py"):
        said = repo.error("record", "--doc", "README.md", "--doc-line", "5", "--code", f"{name}:1")
        assert "outside the repository" in said


def test_a_submodule_gets_a_clear_answer(world, repo):
    library = world.init("library")
    library.commit({"retry.py": RETRY})
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", library.url, "vendor")
    repo.commit()
    for at in ((), ("--at", "HEAD")):
        said = repo.error(
            "record", "--doc", "README.md", "--doc-line", "5", "--code", "vendor/retry.py:1", *at
        )
        assert "in the submodule vendor" in said


def test_a_batch_past_the_limit_is_refused(repo):
    assert "100,000" in repo.error("record", "--from-file", "-", input="[" + "{}," * 100_000 + "{}]")
    assert "not valid JSON" in repo.error("record", "--from-file", "-", input="[" * 100_000)


def test_a_name_that_this_system_cannot_have_is_only_absent(repo):
    assert "is not in the working tree" in repo.error("record", "--doc", "x" * 300, "--doc-line", "1")
