"""Whether a claim holds at a commit, by Python's `ast` and a sentence's words. It uses none of hibi."""

import ast
import copy
import re
import subprocess
import warnings
from functools import cache

from tests.bench.harness import git
from tests.bench.history_claims import ASIDE, FUNCTIONS, definitions

warnings.simplefilter("ignore")  # old sources have escapes that are now deprecated


class Plain(ast.NodeTransformer):
    """Without docstrings, annotations, string prefixes and the names of local variables."""

    def generic_visit(self, node):
        for field in ("annotation", "returns", "kind"):
            if hasattr(node, field):
                setattr(node, field, None)
        super().generic_visit(node)
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            node.body = node.body[ast.get_docstring(node) is not None :]
        if isinstance(node, FUNCTIONS):
            names = [one for one in ast.walk(node) if isinstance(one, ast.Name)]
            parameters = {one.arg for one in ast.walk(node.args) if isinstance(one, ast.arg)}
            stored = [one.id for one in names if isinstance(one.ctx, ast.Store) and one.id not in parameters]
            for one in names:
                one.id = f"local {stored.index(one.id)}" if one.id in stored else one.id
        return node

    def visit_AnnAssign(self, node):
        return self.visit(ast.Assign([node.target], node.value)) if node.value else None


def words(text):
    return " ".join(re.findall(r"[^\W_]+", text))


class Oracle:
    def __init__(self, repo):
        self.repo = repo
        self.read = cache(lambda blob: git(repo, "cat-file", "blob", blob))
        self.words = cache(lambda blob: f" {words(self.read(blob))} ")
        self.definitions = cache(self._definitions)
        self.files = cache(self._files)

    def forms(self, commit, symbol):
        """Of every definition with that dotted path, in whichever module."""
        name = symbol.rpartition(".")[2]
        blobs = [b for path, b in self.files(commit) if path.endswith(".py") and not ASIDE.search(path)]
        found = (self.definitions(blob).get(symbol, []) for blob in blobs if name in self.read(blob))
        return {ast.dump(Plain().visit(copy.deepcopy(nodes[-1])) or ast.Pass()) for nodes in found if nodes}

    def has_sentence(self, commit, sentence):
        blobs = (blob for path, blob in self.files(commit) if path.endswith((".rst", ".md")))
        return any(f" {words(sentence)} " in self.words(blob) for blob in blobs)

    def judge(self, base, symbol, sentence, commit):
        """Which side the commit broke: it differs there, and the claim was whole in a parent. Or None."""
        recorded = self.forms(base, symbol)

        def sides(at):
            return bool(recorded & self.forms(at, symbol)), self.has_sentence(at, sentence)

        parents = git(self.repo, "rev-list", "--parents", "-1", commit).split()[1:]
        # A branch that left before the release never had the claim, so its merge is what breaks it.
        had_claim = [parent for parent in parents if self._contains(parent, base)] or parents
        whole = [all(sides(parent)) for parent in had_claim]
        code, doc = sides(commit)
        if not all(whole) or (code and doc):  # a merge is right only if no parent was broken
            return None
        return "sentence" if code else "code"

    def _contains(self, commit, base):
        return not subprocess.run(
            ["git", "-C", self.repo, "merge-base", "--is-ancestor", base, commit]
        ).returncode

    def _files(self, commit):
        rows = (row.split("\t") for row in git(self.repo, "ls-tree", "-r", commit).splitlines())
        return [(path, about.split()[2]) for about, path in rows]

    def _definitions(self, blob):
        try:
            return definitions(self.read(blob))
        except SyntaxError:
            return {}
