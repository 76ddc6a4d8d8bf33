"""Time `record` and `check` on a Python project's functions, beside the original hibi if it is given."""

import argparse
import ast
import json
import shutil
import tempfile
from pathlib import Path

from tests.bench.harness import HIBI, clone, drop_cache, git, measure, run

CLAIMS_PER_DOCUMENT = 50


def functions(folder):
    for path in git(folder, "ls-files", "*.py").splitlines():
        for node in ast.walk(ast.parse((folder / path).read_bytes())):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                yield path, node


def write_claims(folder, count):
    """Commits a sentence about each of the first functions. Returns the batch that ties them together."""
    batch, pages = [], {}
    for n, (path, node) in zip(range(count), functions(folder), strict=False):
        sentence = f"Step {n} of the design is carried out by `{node.name}`, which lives in {path}."
        pages.setdefault(doc := f"manual/page-{n // CLAIMS_PER_DOCUMENT}.md", []).append(sentence)
        span = {"codeFile": path, "codeRange": f"L{node.lineno}:L{node.end_lineno}"}
        batch.append({"doc": doc, "docQuote": sentence, **span, "enforcement": "enforced"})
    assert len(batch) == count, f"the project has only {len(batch)} functions"
    (folder / "manual").mkdir(exist_ok=True)
    for doc, sentences in pages.items():
        (folder / doc).write_text("# Manual\n\n" + "\n\n".join(sentences) + "\n")
    git(folder, "add", "manual")
    git(folder, "commit", "-q", "-m", "Add a manual")
    return batch


def costs(program, source, old, new, scratch):
    folder, batch_file = clone(source, scratch / "work", old), scratch / "batch.json"
    batch, exits = write_claims(folder, 1000), (0, 2, 3)

    def start_with(claims):
        shutil.rmtree(folder / ".claims", ignore_errors=True)
        for name in git(folder, "for-each-ref", "--format=%(refname)", "refs/notes", "refs/hibi").split():
            git(folder, "update-ref", "-d", name)
        drop_cache(folder)
        run(folder, program, "init")
        batch_file.write_text(json.dumps(claims))

    def edit():
        with (folder / batch[500]["codeFile"]).open("a") as file:
            file.write("EDITED = True\n")

    record = (program, "record", "--from-file", batch_file)
    start_with(batch[::100])
    run(folder, *record)
    yield "check 10", measure(folder, program, "check", runs=21)
    runs = 3 if program == HIBI else 1
    yield "record 1,000", measure(folder, *record, before=lambda: start_with(batch), runs=runs)
    yield "check 1,000, nothing changed", measure(folder, program, "check", runs=9)
    yield "check 1,000, one file edited", measure(folder, program, "check", before=edit, allowed=exits)
    git(folder, "checkout", "-q", ".")
    git(folder, "merge", "-q", "--no-edit", new)
    cold = measure(folder, program, "check", before=lambda: drop_cache(folder), allowed=exits, runs=3)
    yield "check 1,000 after a release, no cache", cold
    yield "the same, again", measure(folder, program, "check", allowed=exits, runs=3)
    if program == HIBI:
        # The manual is not in the release's own commits, so above, every break is the merge's.
        licence = git(folder, "ls-tree", "--name-only", old).split()
        doc = {"doc": next(name for name in licence if name.startswith("LICENSE")), "docLine": 3}
        start_with([{key: one[key] for key in ("codeFile", "codeRange")} | doc for one in batch])
        run(folder, *record, "--at", old)
        blaming = measure(folder, HIBI, "check", "--ref", new, before=lambda: drop_cache(folder), runs=3)
        yield "the same, naming each breaking commit", blaming


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository")
    parser.add_argument("old", help="the revision at which to record")
    parser.add_argument("new", help="a later release")
    parser.add_argument("--original", type=Path, help="the executable of npupko/hibi")
    options = parser.parse_args()
    results = []
    for program in filter(None, (options.original and options.original.resolve(), HIBI)):
        with tempfile.TemporaryDirectory() as scratch:
            results.append(dict(costs(program, options.repository, options.old, options.new, Path(scratch))))
    for work, cost in results[-1].items():
        theirs = results[0].get(work) if options.original else None
        beside = f"  original {theirs.seconds:6.2f} s, {theirs.seconds / cost.seconds:.1f}x" if theirs else ""
        print(f"{work:38} {cost}{beside}")


if __name__ == "__main__":
    main()
