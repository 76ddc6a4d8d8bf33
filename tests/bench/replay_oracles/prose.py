"""The oracle for documents: the sentences of plain paragraphs, compared word by word."""

import re
from typing import NamedTuple

ENDINGS = (".md", ".mdx", ".rst", ".txt")
HIDDEN = re.compile(r"<!--.*?-->|^ *```.*?^ *```", re.S | re.M)
NOT_A_PARAGRAPH = re.compile(r"^\s*([-*+>|#:<!\[]|\.\. |\d+[.)] |[=~^`]{3})|\t|  \S.*  ", re.M)
TARGET = re.compile(r"(?<=\])\([^)]*\)|(?<=\])\[[^\]]*\]|\s*<[^<>]*>(?=`)|:[\w:]+:(?=`)")
STRAIGHT = str.maketrans("‘’“”", "''\"\"")
END = re.compile(r"(?<=[a-z`)]{2}[.!?])\s+(?=[A-Z])")


class Sentence(NamedTuple):
    file: str
    written: str
    words: str
    signs: str  # the words with the punctuation between them


class Page(NamedTuple):
    sentences: list
    words: str


def _words(text):
    return " {} ".format(" ".join(re.findall(r"[^\W_]+", TARGET.sub("", text))))


def read(root, path):
    content = (root / path).read_text("utf-8-sig", "replace")
    sentences = []
    for block in re.split(r"\n\s*\n", HIDDEN.sub("\n\n", content)):
        if block[:1].isalpha() and not NOT_A_PARAGRAPH.search(block):
            for text in END.split(block.strip()):
                signs = re.sub(r"[\s*_`\[\]\\]", "", TARGET.sub("", text)).translate(STRAIGHT)
                sentences.append(Sentence(path, text, _words(text), signs))
    return Page(sentences, _words(re.sub(r"(?s)<!--.*?-->", "", content)))


def claimable(page):
    """Whole sentences of some length, which the page has once."""
    return [
        one
        for one in page.sentences
        if one.written.endswith(".") and one.words.count(" ") > 6 and page.words.count(one.words) == 1
    ]


def truth(sentence, old, new):
    """`same`, `moved`, `drift`, or None where the words alone cannot tell."""
    homes = [path for path, page in new.items() if sentence.words in page.words]
    arrivals = [path for path in homes if path not in old or sentence.words not in old[path].words]
    places = [sentence.file] if sentence.file in homes else arrivals
    if not places:
        return "drift"
    page = new[places[0]]
    if len(places) > 1 or page.words.count(sentence.words) > 1:
        return None
    if not any(one.signs == sentence.signs for one in page.sentences):
        return None
    return "same" if places == [sentence.file] else "moved"
