"""A codebase made of strings."""

from hibi_engine.scan.candidates import proposals
from hibi_engine.scan.codebase import Codebase
from hibi_engine.scan.files import SourceFile
from hibi_engine.scan.judging import judge, suspected
from hibi_engine.scan.statements import statements, words_of
from hibi_engine.text import Text


class Files:
    packages = frozenset({"crate", "acme"})

    def __init__(self, files):
        self.texts = {path: Text(path, content) for path, content in files.items()}
        self.files = [SourceFile(path, lambda text=text: text) for path, text in self.texts.items()]

    def holding(self, *words):
        wanted = set(words_of(" ".join(words).encode()))
        code = (file for file in self.files if file.role not in ("document", "past", "none"))
        return [file for file in code if wanted <= set(words_of(file.load().content.encode()))]

    def under(self, name):
        return [file for file in self.files if file.role == "code" and name in file.module]

    def has_path(self, path):
        return any(f"{known}/".startswith(f"{path}/") for known in self.texts)


def stale(doc, before, after):
    """What each stale name in the file `doc` meant. Each other argument is the files, by path."""
    then, now = Codebase(Files(before)), Codebase(Files(after))
    drifts = (
        judge(statement, suspect, then, now)
        for statement in statements(Text(doc, after[doc]))
        for mention in statement.mentions
        if (suspect := suspected(statement, mention, now))
    )
    return sorted({drift.was.label for drift in drifts if drift})


def anchors(doc, files):
    code = Codebase(Files(files))
    best = (proposals(statement, code)[:1] for statement in statements(Text(doc, files[doc])))
    return [one.symbol or one.thing.label for found in best for one in found]
