"""Ask a format's own parser, and hibi's reader, whether each word of a page is prose, code or hidden.

Words are first replaced by unique ones of the same length, so the answers need no offsets.
"""

import itertools
import re
import string
from html.parser import HTMLParser

from docutils import core, nodes
from docutils.parsers import rst
from markdown_it import MarkdownIt

from hibi_engine.formats import PROSE, read
from hibi_engine.formats.block import SCRIPT
from hibi_engine.text import Text

MARK = re.compile(r"zq[a-z]{3}")
_KEYWORDS = "import|export|const|default|function|return|async|await|class|typeof|false|throw|while|hidden"
_WORD = re.compile(rf"(?<![^ \n])(?!(?:{_KEYWORDS})\b)[a-z]{{5,}}(?= [^:]|[.,]?\n)")


def marked(content):
    names = ("zq" + "".join(letters) for letters in itertools.product(string.ascii_lowercase, repeat=3))
    return _WORD.sub(lambda word: next(names, word[0][:5]) + word[0][5:], content)


def by_reader(path, content):
    """The class of each mark. Those in markup, such as a directive's argument, have none."""
    document, found = read(Text(path, content)), dict.fromkeys(MARK.findall(content), "hidden")
    for block in document.blocks:
        marks = MARK.findall(document.text(block))
        if block.kind in PROSE or block.kind == "code":
            found |= dict.fromkeys(marks, "code" if block.kind == "code" else "prose")
        elif block.kind in ("markup", "directive", "tag") and block.name != SCRIPT:
            found |= dict.fromkeys(marks, None)
    return found


def disagreements(path, content, by_parser):
    """Each mark with the parser's class and the reader's. What the parser leaves out is hidden."""
    pairs = ((mark, by_parser.get(mark, "hidden"), ours) for mark, ours in by_reader(path, content).items())
    return [(mark, theirs, ours) for mark, theirs, ours in pairs if theirs and ours and theirs != ours]


class _Browser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self.open = {}, []

    def handle_starttag(self, tag, attributes):
        self.found |= dict.fromkeys(MARK.findall(str(attributes)), None)
        if tag in ("pre", "script", "style", "s", "del", "strike"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        if self.open[-1:] == [tag]:
            self.open.pop()

    def handle_data(self, data):
        kind = "prose" if not self.open else "code" if self.open == ["pre"] else "hidden"
        self.found |= dict.fromkeys(MARK.findall(data), kind)


def in_html(html):
    browser = _Browser()
    browser.feed(html)
    return browser.found


def by_markdown_it(content):
    body = re.sub(r"(?s)\A(---|\+\+\+)\n.*?\n\1\n", "", content)
    return in_html(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(body))


class _Any(rst.Directive):
    """Stands in for a directive of Sphinx or an extension: its body is more of the page."""

    has_content, optional_arguments, final_argument_whitespace = True, 1, True

    def run(self):
        text = "\n".join(self.content)
        if "code" in self.name or self.name in ("doctest", "ipython", "testoutput"):
            return [nodes.literal_block(text, text)]
        holder = nodes.container("", nodes.meta(content=" ".join(self.arguments)))
        self.state.nested_parse(self.content, self.content_offset, holder, match_titles=True)
        return [holder]


def by_docutils(content):
    from docutils.parsers.rst import directives

    for name in set(re.findall(r"\.\. ([\w:-]+?) ?::", content.lower())):
        if name not in directives._directive_registry or name in ("code", "class", "include", "raw"):
            directives.register_directive(name, _Any)
    settings = {"report_level": 5, "halt_level": 5, "file_insertion_enabled": False}
    found = {}
    for node in core.publish_doctree(content, settings_overrides=settings).findall():
        if isinstance(node, nodes.Element):
            for mark in MARK.findall(str(node.attributes)):
                found.setdefault(mark, None)
            continue
        around = {type(parent) for parent in _parents(node)}
        if nodes.comment in around:
            kind = "hidden"
        elif nodes.system_message in around:
            kind = None
        else:
            kind = (
                "code" if around & {nodes.literal_block, nodes.doctest_block, nodes.math_block} else "prose"
            )
        found |= {mark: kind for mark in MARK.findall(node) if not found.get(mark)}
    return found


def _parents(node):
    while node := node.parent:
        yield node
