import os

import pytest

from hibi_engine.errors import HibiError
from hibi_git import files


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"\xc3\xa9\nold\nz", b"\xc3\xa9\nnew\nline\nz"),
        (b"\xef\xbb\xbfa\r\nold\r\nz\r\n", b"\xef\xbb\xbfa\r\nnew\r\nline\r\nz\r\n"),
        (b"a\r\nold\nz\r\n", b"a\r\nnew\nline\nz\r\n"),
        (b"a\rold", b"a\rnew\rline"),
    ],
)
def test_an_edit_keeps_the_rest_of_the_file_and_its_mode(tmp_path, before, after):
    place = tmp_path / "doc.md"
    place.write_bytes(before)
    place.chmod(0o750)
    mode = place.stat().st_mode
    files.replace(tmp_path, "doc.md", (2, 5), "old", "new\nline")
    assert (place.read_bytes(), place.stat().st_mode, os.listdir(tmp_path)) == (after, mode, ["doc.md"])


def test_text_that_has_changed_since_is_not_overwritten(tmp_path):
    (tmp_path / "doc.md").write_text("newer")
    with pytest.raises(HibiError, match="changed while"):
        files.replace(tmp_path, "doc.md", (0, 3), "old", "x")


@pytest.mark.parametrize("target", ["../outside.md", ".git/config"])
def test_a_link_out_of_the_repository_is_not_followed(tmp_path, target):
    root = tmp_path / "repo"
    (root / ".git").mkdir(parents=True)
    (root / target).write_text("old")
    (root / "doc.md").symlink_to(target)
    with pytest.raises(HibiError, match="outside"):
        files.replace(root, "doc.md", (0, 3), "old", "new")
    assert (root / target).read_text() == "old"
