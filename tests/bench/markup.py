"""Compare the reader of markup with each format's own parser, on the pages under some folders.

npm install --prefix MODULES @mdx-js/mdx remark-gfm remark-frontmatter @asciidoctor/core
python -m tests.bench.markup MODULES FOLDER...
"""

import json
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

from hibi_engine.text import decode
from tests.engine.formats import oracles

IN_PYTHON = {".md": oracles.by_markdown_it, ".rst": oracles.by_docutils}
IN_NODE = (".mdx", ".adoc")


def by_node(modules, pages):
    script = Path(__file__).with_name("markup_parsers.mjs")
    chosen = {path: content for path, content in pages.items() if path.endswith(IN_NODE)}
    done = subprocess.run(["node", script, modules], input=json.dumps(chosen), text=True, capture_output=True)
    if done.returncode:
        sys.exit(done.stderr)
    return {path: oracles.in_html(html) for path, html in json.loads(done.stdout).items()}


def main(modules, *folders):
    files = [file for folder in folders for file in Path(folder).rglob("*") if file.is_file()]
    pages = {
        str(file): oracles.marked(decode(file.name, file.read_bytes()))
        for file in files
        if file.suffix in (*IN_PYTHON, *IN_NODE)
    }
    parsed, table = by_node(Path(modules).resolve(), pages), defaultdict(Counter)
    for path, content in pages.items():
        ending = Path(path).suffix
        classes = IN_PYTHON[ending](content) if ending in IN_PYTHON else parsed.get(path)
        if classes is None:
            continue
        found = oracles.disagreements(path, content, classes)
        table[ending].update(pages=1, words=len(oracles.MARK.findall(content)))
        table[ending].update(f"{theirs} read as {ours}" for _, theirs, ours in found)
        for (theirs, ours), mark in {(theirs, ours): mark for mark, theirs, ours in reversed(found)}.items():
            line = content.count("\n", 0, content.index(mark)) + 1
            print(f"{path}:{line}: {theirs} read as {ours}", file=sys.stderr)
    for ending, counts in table.items():
        print(ending, dict(counts))


if __name__ == "__main__":
    main(*sys.argv[1:])
