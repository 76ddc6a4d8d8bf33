"""What a doc side knows when it is pinned must survive the ledger. These run the real command."""

import pytest

from hibi_engine.banner import with_banner

SENTENCE = "The client retries 5 times before it gives up."
UPLOADS = f"# Uploads\n\nFiles go up in parts. {SENTENCE} Each part has its own checksum.\n\n"


def record(repo, content):
    repo.commit({"guide.md": content})
    start = content.index(SENTENCE)
    span = f"{start}:{start + len(SENTENCE)}"
    repo.hibi("record", "--doc", "guide.md", "--doc-range", span, "--code", "retry.py::MAX_RETRIES")


@pytest.mark.parametrize("survivor", [SENTENCE, SENTENCE.replace("client", "server")])
def test_what_already_resembled_a_sentence_does_not_stand_in_for_it(repo, survivor):
    downloads = f"# Downloads\n\nThey resume by themselves. {survivor} Nothing is verified.\n"
    record(repo, UPLOADS + downloads)
    repo.commit({"guide.md": downloads})
    assert (repo.verdict()["doc"], repo.state()) == ("orphaned", "gates")


def test_a_sentence_is_followed_past_its_copy_when_the_page_is_split(repo):
    downloads = f"# Downloads\n\nThey resume by themselves. {SENTENCE} Nothing is verified.\n"
    record(repo, UPLOADS + downloads)
    repo.commit({"guide.md": downloads, "uploads.md": UPLOADS})
    verdict = repo.verdict()
    assert (verdict["doc"], verdict["locations"]["doc"]["file"]) == ("moved", "uploads.md")


def test_a_page_saved_on_windows_under_a_banner_still_holds(repo):
    record(repo, UPLOADS)
    saved = "\ufeff" + UPLOADS.replace("5 times", "5\ntimes").replace("\n", "\r\n")
    repo.commit({"guide.md": with_banner("guide.md", saved, "5eed", [SENTENCE])})
    assert repo.state() == "holds"
    repo.edit("guide.md", "5\r\ntimes", "7\r\ntimes")
    assert repo.verdict()["doc"] == "changed"
