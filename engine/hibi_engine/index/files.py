"""The files of one snapshot: by folder, by name, by the words that they have, and by what they declare."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, Protocol, TypeVar

from ..languages import language_of
from ..path_kinds import PathKind, is_source_without_grammar, kind_of
from ..text import Text, digest
from ..word_index import WordIndex, names_in
from .outline import Outline, Reason

T = TypeVar("T")
Paths = tuple[str, ...]
_NOT_OURS = (PathKind.VENDORED, PathKind.BUILT)
OUTLINES = "declarations"  # the name of their table


class Storage(Protocol):
    """Where content comes from, and where what is read from it is kept. Snapshots share one."""

    words: WordIndex

    def text(self, path: str, blob: str) -> Text | None:
        """None for a file that is not text."""

    def data(self, files: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
        """The blob and bytes of each of the files, which are given as paths and blobs."""

    def derive(
        self, files: Mapping[str, str], table: str, read: Callable[[Text], T], kind: Any
    ) -> dict[str, T]:
        """By path, what `read` gives for each of the files that is text. `kind` is the type of that."""


class SourceFiles:
    def __init__(self, blobs: Mapping[str, str], storage: Storage) -> None:
        self.blobs, self._storage = blobs, storage  # `blobs` has every file of the snapshot, by path
        self.trail: set[str] = set()  # the files whose outlines have been asked for
        self._outlines: dict[str, Outline] = {}
        # For each group of files given to `may_have`: its paths by blob, its blobs, and the unreadable ones.
        self._groups: dict[Paths, tuple[dict[str, list[str]], set[str], set[str]]] = {}

    @classmethod
    def of(cls, contents: Mapping[str, str]) -> "SourceFiles":
        """Files that are in memory, by path."""
        texts = {path: Text(path, content, digest(content)) for path, content in contents.items()}
        return cls({path: text.blob for path, text in texts.items()}, _Memory(texts))

    def text(self, path: str) -> Text | None:
        return self._storage.text(path, self.blobs[path]) if path in self.blobs else None

    def content(self, path: str) -> str:
        text = self.text(path)
        return text.content if text else ""

    def derive(self, paths: Iterable[str], table: str, read: Callable[[Text], T], kind: Any) -> dict[str, T]:
        """By path, what `read` gives for each text file. It is cached by blob in the table of that name.

        `read` may depend on the content and the file's ending alone, and may run in another process.
        `kind` is the type of its result, which msgspec must be able to store and which is never None.
        """
        files = {path: self.blobs[path] for path in paths if path in self.blobs}
        return self._storage.derive(files, table, read, kind)

    def outline(self, path: str) -> Outline:
        self.trail.add(path)
        if path not in self._outlines:
            self.preload([path])
        return self._outlines[path]

    def preload(self, paths: Iterable[str]) -> None:
        """Read many outlines in one go, which is faster than one by one."""
        wanted = [path for path in paths if path not in self._outlines]
        read = self.derive(wanted, OUTLINES, _read_outline, Outline)
        for path in wanted:
            self._outlines[path] = read.get(path) or Outline(open=Reason.UNREADABLE)

    @cached_property
    def product(self) -> list[str]:
        """The product's own source and data files: those with a grammar."""
        return [path for path in self.sources if kind_of(path) == PathKind.PRODUCT]

    @cached_property
    def sources(self) -> list[str]:
        """Every file with a grammar that is not vendored or built. Tests and examples are among them."""
        return sorted(path for path in self.blobs if language_of(path) and kind_of(path) not in _NOT_OURS)

    def containing(self, needle: str) -> list[str]:
        """The product files that have the text, which must begin and end where a word does."""
        return self._having(needle, self._product_by_blob)

    def with_word(self, word: str) -> list[str]:
        """The product files that have the whole word, whether in code, a string or a comment."""
        return self._having(word, self._product_by_blob)

    def has_word(self, word: str) -> bool:
        """Whether any of `sources`, or a source file with no grammar, has the whole word."""
        return bool(self.with_word(word) or self._having(word, self._others_by_blob))

    def may_have(self, paths: Iterable[str], name: str) -> list[str]:
        """Those of the files that have each word of the name, or that cannot be read. It parses nothing."""
        group, words = tuple(paths), self._storage.words
        if group not in self._groups:
            by_blob = self._indexed(group)
            self._groups[group] = by_blob, set(by_blob), {blob for blob in by_blob if blob not in words.blobs}
        by_blob, blobs, unreadable = self._groups[group]
        for word in _words_of(name):
            blobs = blobs & words.having(word)
        return sorted(path for blob in blobs | unreadable for path in by_blob[blob])

    def in_folder(self, folder: str) -> list[str]:
        return self._by_folder.get(folder, [])

    def subfolders(self, folder: str) -> list[str]:
        """The names of those directly in it."""
        return self.folders.get(folder, [])

    @cached_property
    def folders(self) -> dict[str, list[str]]:
        """Every folder, with the names of its subfolders. The root is ""."""
        found: dict[str, list[str]] = {"": []}
        for folder in self._by_folder:
            for above in reversed([folder, *ancestors(folder)]):
                if above not in found:
                    found[above] = []
                    found[folder_of(above)].append(name_of(above))
        return found

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        return grouped((name_of(path), path) for path in sorted(self.blobs))

    def ending_in(self, tail: str) -> list[str]:
        """`tail` is a file's name, with or without some of its folders."""
        return [path for path in self.by_name.get(name_of(tail), ()) if f"/{path}".endswith(f"/{tail}")]

    @cached_property
    def _by_folder(self) -> dict[str, list[str]]:
        return grouped((folder_of(path), path) for path in sorted(self.blobs))

    @cached_property
    def _product_by_blob(self) -> dict[str, list[str]]:
        return self._indexed(self.product)

    @cached_property
    def _others_by_blob(self) -> dict[str, list[str]]:
        plain = (
            path for path in filter(is_source_without_grammar, self.blobs) if kind_of(path) not in _NOT_OURS
        )
        return self._indexed({*self.sources, *plain}.difference(self.product))

    def _indexed(self, paths: Collection[str]) -> dict[str, list[str]]:
        self._index(paths)
        return grouped((self.blobs[path], path) for path in paths)

    def _index(self, paths: Iterable[str]) -> None:
        words = self._storage.words
        if unread := {path: self.blobs[path] for path in paths if self.blobs[path] not in words.blobs}:
            for blob, data in self._storage.data(unread):
                if blob not in words.blobs:
                    words.add(blob, names_in(data))

    def _having(self, text: str, by_blob: dict[str, list[str]]) -> list[str]:
        """The word index knows only letters, digits and underscores. For `$near` the content decides."""
        words = _words_of(text)
        blobs = set.intersection(*map(self._storage.words.having, words)) if words else by_blob
        paths = sorted(path for blob in blobs for path in by_blob.get(blob, ()))
        return paths if words == {text} else [path for path in paths if text in self.content(path)]


class _Memory:
    def __init__(self, texts: dict[str, Text]) -> None:
        self._texts, self.words = texts, WordIndex()

    def text(self, path: str, blob: str) -> Text:
        return self._texts[path]

    def data(self, files: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
        return ((blob, self._texts[path].content.encode()) for path, blob in files.items())

    def derive(
        self, files: Mapping[str, str], table: str, read: Callable[[Text], T], kind: Any
    ) -> dict[str, T]:
        return {path: self._texts[path].derive(read) for path in files}


def _words_of(text: str) -> set[str]:
    return {text} if text.isascii() and text.isidentifier() else names_in(text.encode(errors="replace"))


def _read_outline(text: Text) -> Outline:
    from .reading import read_outline  # what the cache answers needs no grammar

    return read_outline(text)


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def joined(*parts: str) -> str:
    """A path in the repository, with `.` and `..` worked out. The root is ""."""
    names: list[str] = []
    for name in "/".join(parts).split("/"):
        if name == ".." and names and names[-1] != "..":
            names.pop()
        elif name not in ("", "."):
            names.append(name)
    return "/".join(names)


def ancestors(path: str) -> Iterator[str]:
    """The folders around a path, from the innermost to the root."""
    while path:
        path = folder_of(path)
        yield path


def nearest_first(path: str, candidates: Iterable[str]) -> list[str]:
    """By how many folders they share with the path, and then by how shallow they are."""
    own = {f"{folder}/" for folder in ancestors(path)}

    def distance(other: str) -> tuple[int, int]:
        return -sum(f"{other}/".startswith(folder) for folder in own), other.count("/")

    return sorted(candidates, key=distance)


def grouped(pairs: Iterable[tuple[str, T]]) -> dict[str, list[T]]:
    groups: dict[str, list[T]] = {}
    for key, member in pairs:
        groups.setdefault(key, []).append(member)
    return groups
