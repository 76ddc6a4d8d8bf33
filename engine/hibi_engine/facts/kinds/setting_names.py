"""A setting that the code read by its name, as in `config.get("max_retries")`, and no longer does.

No type closes such a set, so only history makes one false.
"""

import re
from collections.abc import Iterator

from ...formats.patterns import lazy
from ...languages import is_program
from ...spellings import spellings
from ..model import Fact, Kind, Statement, false, holds, in_doubt, unknown
from ..page import Page
from ..project import Project
from ..reasons import Reason
from ..traces import interface_of, traces_of

_KEY = r"[a-z][a-z\d]*+(?:[._-][a-z][a-z\d]*+|[A-Z][a-z\d]++)++"
_SPAN = lazy(rf"({_KEY})(?: ?[=:] ?\S.*)?")
_ENTRY = lazy(rf"(?m)^[ \t]*+({_KEY})[ \t]*+[=:]")
_ABOUT_SETTINGS = lazy(r"(?i)option|setting|\bkeys?\b|config|propert(?:y|ies)")
_FILE = lazy(r"\.(?:[a-z]{1,2}|ini|cfg|conf|json|toml|ya?ml|txt|html|css|xml|lock|[cm]?[jt]sx?|com|org)$")
_UNTYPED_FORMATS = ("ini", "cfg", "dosini", "conf", "properties")


class NamedSetting(Statement, frozen=True):
    name: str


def read(page: Page) -> Iterator[NamedSetting]:
    for passage in page.passages:
        found = []
        if passage.kind == "sample" and passage.language in _UNTYPED_FORMATS:
            found = [(entry, passage.at[0]) for entry in _ENTRY.finditer(passage.text)]
        elif passage.code and any(
            _ABOUT_SETTINGS.search(one.text) for one in (passage, *passage.headings[:2])
        ):
            spans = ((_SPAN.fullmatch(code.text), code.at[0]) for code in passage.code if not code.role)
            found = [(span, start) for span, start in spans if span]
        for key, start in found:
            if not _FILE.search(key[1]):
                yield NamedSetting(page.path, (start + key.start(1), start + key.end(1)), key[1])


def judge(setting: NamedSetting, project: Project) -> Iterator[Fact]:
    name, at, last = setting.name, setting.at, setting.name.rpartition(".")[2]
    interface, traces = interface_of(project), traces_of(project)
    as_key = rf"""(?:[\[(]|:(?=")|, )["']{re.escape(name)}["',]|["']{re.escape(name)}["']:"""
    if read_at := traces.first(as_key, name, filter(is_program, interface.writing(name))):
        yield holds(name, at, read_at)
    elif interface.having(last) or any(map(project.index.files.has_word, spellings(last))):
        return  # it may be any other kind of name
    elif traces.in_other_code(last) or _may_be_joined(last, project):
        yield unknown(name, at, Reason.IN_SOURCE)
    else:
        yield in_doubt(false(name, at, f"nothing reads the setting {name}"), word=name)


def _may_be_joined(name: str, project: Project) -> bool:
    """As `mail_password` may be, of a section's name and a key's."""
    interface, traces = interface_of(project), traces_of(project)
    for cut in re.finditer("[_-]", name):
        head, tail = name[: cut.start()], name[cut.end() :]
        paths = sorted(set(interface.writing(tail)).intersection(interface.writing(head)))
        if traces.quoted(tail, paths) and traces.quoted(head, paths):
            return True
    return False


KIND = Kind("setting", NamedSetting, read, judge)
