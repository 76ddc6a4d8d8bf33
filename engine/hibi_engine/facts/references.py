"""The names that a page uses: in its samples, its inline code, its cross-references and its directives."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..formats.patterns import lazy
from ..languages import family as family_of_path
from ..languages.doc_comments import comment_syntax
from ..model import Span
from .page import Code, DocComment, Page, Passage
from .samples.reading import Call, Word
from .samples.scope import Reference, Samples, Step
from .summary import around
from .surroundings import Setting, setting_of
from .topics import DOTTED, KEYWORDS, NAME, Topics, listed

# `link` is resolved by a doc tool, `entry` is what a heading, directive or item is about, and `word` is not
# set off as code.
Source = Literal["sample", "import", "code", "link", "entry", "word"]

_CODE = lazy(
    rf"{KEYWORDS}[~@&]?(?P<dot>[.#])?(?P<name>{DOTTED})(?:<[^<>]*+>)?(?:\((?P<call>.*)\)|\[\])?;?", re.S
)
_WORD = lazy(
    r"(?<![\w./`:@\[-])(?:[A-Za-z]\w*+(?:\.[A-Z]\w*+){1,2}|[A-Z][a-z]++(?:[A-Z][a-z]++){2,}+"
    r"|[A-Z]\w++(?=\(\)))"
    r"(?![./-]?\w|\*|\.\.\.)"
)
_CALLED = lazy(r"(?<![\w./`:@#\[-])(?:[A-Za-z_]\w*+\.)?[A-Za-z_]\w*+(?=\(\))")
_CALLED_OR_JOINED = lazy(
    r"(?<![\w./`:@#$'\"\[<{=-])(?:(?:[A-Za-z_]\w*+\.)?[A-Za-z_]\w*+(?=\(\))"
    r"|(?:_?[a-z]++(?:_[a-z]++)++|[a-z]{2,}+(?:[A-Z][a-z]++)++)(?=[,.;]?(?:\s|\Z)))"
)
_POSSESSIVE = lazy(r"\b[A-Z][\w.]*+['’]s\s\[?`+\Z")
_TYPED = lazy(r"\w++\??: ++([A-Z]\w++)(?:\[\])?")
_PLACEHOLDER = lazy(
    r"\w\$|X{3}|Xxx|xxx|Foo|(?:^|_)foo|^(?:[Mm]y|[Yy]our|[Ss]ome)(?:[A-Z_]|thing)"
    r"|^(?:feature|module|package|plugin|function|class|method)_?[nN]ame$"
)
_CODE_ROLES = lazy(r"|code|literal|c|tt|any")
_LINK_ROLES = lazy(r"(?:\w+:)?(?:class|func|meth|attr|exc|data|const|mod|obj|deco)")
_FILE_ENDING = lazy(
    r"(?i)(?:py[ci]?|[cm]?[jt]sx?|rs|go|java|jar|cs|dll|exe|sh|bat|toml|ya?ml|json|xml|ini|cfg|conf"
    r"|md|rst|txt"
    r"|html?|css|lock|log|db|env|zip|gz|com|org|net|io|dev|service|sock|pid|pem|properties|csproj|nuspec)"
)
_DISTINCT = lazy(r"[^\W_]_[^\W_]|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}")


class Mention(NamedTuple):
    reference: Reference
    source: Source
    is_member: bool = False  # it is written `.name`, as a member of what it stands under
    is_listed: bool = False  # it is an entry in a list of members


class Mentions(NamedTuple):
    at: Span
    setting: Setting
    mentions: list[Mention]


def is_distinct(name: str) -> bool:
    """Whether only code would spell a word so."""
    return bool(_DISTINCT.search(name))


def is_placeholder(name: str) -> bool:
    """Whether it stands for a family of names, or for one of the reader's."""
    return bool(_PLACEHOLDER.search(name))


def mentions_of(page: Page) -> list[Mentions]:
    """For each passage that has any. Get it with `page.derive`."""
    samples = page.derive(Samples)
    found = []
    has_bare_names = bool(page.doc_comments) and comment_syntax(family_of_path(page.path)).has_bare_names
    for passage in page.passages:
        if passage.kind == "sample":
            mentions = [Mention(one, "import") for one in samples.import_references.get(passage, ())]
            mentions += [Mention(one, "sample") for one in samples.references.get(passage, ())]
        else:
            mentions = list(_in_prose(page, passage, has_bare_names))
        if mentions:
            found.append(Mentions(passage.at, setting_of(passage, page), mentions))
    for comment in page.doc_comments:
        found += (Mentions(at, Setting(comment.definition), [one]) for at, one in _in_tags(page, comment))
    return found


def _in_prose(page: Page, passage: Passage, has_bare_names: bool) -> Iterator[Mention]:
    content, samples = page.text.content, page.derive(Samples)
    topic = page.derive(Topics).of(passage)
    if topic and not (topic.is_code or topic.parameters or "." in topic.name or is_distinct(topic.name)):
        topic = None
    is_entry = passage.kind != "sentence" or passage.at[0] == passage.paragraph[0]
    if (
        topic
        and is_entry
        and re.fullmatch(DOTTED, topic.name)
        and not any(one.role for one in passage.code[:1])
    ):
        steps = _steps(topic.name, topic.at[0], samples)
        if topic.parameters:
            steps += (_call(content, topic.parameters),)
        source: Source = "link" if passage.info.startswith(("auto", ":::")) else "entry"
        if not _is_file(steps):
            yield Mention(
                _scoped(steps, samples), source, topic.is_member, bool(page.derive(Topics).owner(passage))
            )
    else:
        topic = None
    for code in passage.code:
        if not (topic and code.at[0] <= topic.at[0] < code.at[1]):
            yield from _in_code(code, content, samples)
    if passage.definition is not None or "()" in passage.text:
        pattern = _WORD if has_bare_names else _CALLED if passage.definition is None else _CALLED_OR_JOINED
        marked = sorted([code.at for code in passage.code] + ([topic.at] if topic else []))
        if has_bare_names and passage.before is None:  # the name of what the comment documents
            marked.insert(0, (passage.at[0], passage.at[0]))
        for word in pattern.finditer(passage.text):
            at = passage.at[0] + word.start()
            steps = _steps(word[0], at, samples)
            if not (_is_file(steps) or around(marked, at)):
                yield Mention(Reference(steps), "word")


def _in_code(code: Code, content: str, samples: Samples) -> Iterator[Mention]:
    text, start = code.text, code.at[0]
    is_link = bool(_LINK_ROLES.fullmatch(code.role))
    if not is_link and not _CODE_ROLES.fullmatch(code.role):
        return
    if is_link and text.endswith(">") and "<" in text:
        text, start = text[text.rindex("<") + 1 : -1], start + text.rindex("<") + 1
    if typed := _TYPED.fullmatch(text):
        text, start = typed[1], start + typed.start(1)
    match = _CODE.fullmatch(text.replace("~.", " .", 1).lstrip())
    if not match or is_placeholder(match["name"]):
        return
    start += len(text) - len(match[0])
    steps = _steps(match["name"], start + match.start("name"), samples)
    if _is_file(steps) and not is_link and match["call"] is None:
        return
    if match["call"] is not None:
        steps += (_call(content, (start + match.start("call"), start + match.end("call"))),)
    if len(steps) == 1 and not (is_link or match["dot"] or is_distinct(steps[0].name) or text[0].isupper()):
        return
    if not is_link and "." not in text and _POSSESSIVE.search(content, max(0, start - 30), start):
        return  # "JavaScript's `EventSource`"
    if match["dot"]:
        yield Mention(Reference(steps), "code", is_member=not is_link)
    elif steps[0].name in samples.imports or steps[0].name not in samples.bound or len(steps) > 1:
        yield Mention(_scoped(steps, samples), "link" if is_link else "code")


def _in_tags(page: Page, comment: DocComment) -> Iterator[tuple[Span, Mention]]:
    """The links and types of a doc comment, which its language spells in its own way."""
    syntax, start = comment_syntax(family_of_path(page.path)), comment.at[0]
    source, samples = page.text.slice(comment.at), page.derive(Samples)
    code = [one.at for one in comment.passages if one.kind == "sample"]
    for first, last in syntax.links(comment.text, source) if syntax.links else ():
        target, at = source[first:last].lstrip("#"), (start + first, start + last)
        if re.fullmatch(DOTTED, target) and not around(code, at[0]):
            steps = _steps(target, at[1] - len(target), samples)
            yield at, Mention(Reference(steps), "link", source[first] == "#")
    for first, last in syntax.types(comment.text, source) if syntax.types else ():
        for name in re.finditer(DOTTED, source[first:last]) if "`" not in source[first:last] else ():
            if is_distinct(name[0]):
                at = (start + first + name.start(), start + first + name.end())
                yield at, Mention(Reference(_steps(name[0], at[0], samples)), "code")


def _steps(dotted: str, at: int, samples: Samples) -> tuple[Step, ...]:
    names = re.finditer(NAME, dotted)
    return tuple(Step(name[0], at + name.start(), None, name[0] in samples.local) for name in names)


def _call(content: str, at: Span) -> Step:
    """Prose shows only the arguments that it speaks of."""
    keywords = tuple(Word(one.name, one.at[0]) for one in listed(content, at) if one.value)
    return Step("", at[0] - 1, Call(at[0] - 1, 0, keywords, is_partial=True))


def _is_file(steps: tuple[Step, ...]) -> bool:
    return len(steps) > 1 and bool(_FILE_ENDING.fullmatch(steps[-1].name))


def _scoped(steps: tuple[Step, ...], samples: Samples) -> Reference:
    """With what the page's samples import or bind the first name as."""
    first = steps[0].name
    meaning = samples.imports.get(first) or (samples.variables.get(first) if len(steps) > 1 else None)
    if meaning is None or (not meaning.steps and (len(steps) == 1 or meaning.module == first)):
        return Reference(steps)
    if len(steps) == 1:  # the name is written here, though the import says whose it is
        return meaning._replace(
            steps=(*meaning.steps[:-1], meaning.steps[-1]._replace(at=steps[0].at)),
            own=len(meaning.steps) - 1,
        )
    return meaning._replace(steps=(*meaning.steps, *steps[1:]), own=len(meaning.steps))
