"""A sample parses in the language that it states."""

from collections.abc import Iterator

from ...formats.patterns import lazy
from ...languages.data_samples import DATA_SAMPLES
from ...model import Span
from ..model import Correction, Evidence, Fact, Kind, Statement, false, holds, unknown
from ..page import Page, Passage
from ..project import Project
from ..reasons import Reason
from ..samples.repairs import Parsing, check_data, check_program
from ..samples.scope import Samples

_COUNTEREXAMPLE = lazy(
    r"(?i)\b(?:invalid|incorrect|wrong|illegal|malformed|broken|syntax ?errors?|pars(?:e|ing) errors?"
    r"|compile_fail"
    r"|pseudo\w*|(?:not|n't) (?:be )?(?:work|compile|parse|valid|allowed)|fails?|typo|mistake)\b"
)


class Syntax(Statement, frozen=True):
    language: str
    is_sound: bool
    is_counterexample: bool = False
    repair: tuple[Span, str, str] | None = None  # where, what is there, and what should be
    line: str = ""  # that the repair is in


def read(page: Page) -> Iterator[Syntax]:
    for passage, syntax, sample, is_tagged in page.derive(Samples).read:
        if is_tagged:
            yield _stated(
                page, passage, Parsing(True) if sample.is_sound else check_program(passage.text, syntax)
            )
    for passage in page.of_kind("sample"):
        if passage.language in DATA_SAMPLES:
            yield _stated(page, passage, check_data(passage.text, DATA_SAMPLES[passage.language]))


def _stated(page: Page, passage: Passage, parsing: Parsing) -> Syntax:
    if not (repair := parsing.repair):
        return Syntax(page.path, passage.at, passage.language, parsing.is_sound)
    around = (passage.info, *(one.text for one in (passage.before, *passage.headings[:1]) if one))
    code, start = passage.text, passage.at[0]
    line = code[code.rfind("\n", 0, repair.start) + 1 :].partition("\n")[0].strip()
    edit = (start + repair.start, start + repair.end), code[repair.start : repair.end], repair.text
    return Syntax(
        page.path, passage.at, passage.language, False, any(map(_COUNTEREXAMPLE.search, around)), edit, line
    )


def judge(statement: Syntax, _: Project) -> Iterator[Fact]:
    subject = f"{statement.language} sample".strip()
    if statement.is_sound:
        yield holds(subject, statement.at, Evidence(statement.doc))
    elif statement.is_counterexample:
        yield unknown(subject, statement.at, Reason.COUNTEREXAMPLE)
    elif statement.repair is None:
        yield unknown(subject, statement.at, Reason.PARTIAL)
    else:
        at, old, new = statement.repair
        fault = (
            f"`{old}` should be `{new}`"
            if old and new
            else f"`{new}` is missing"
            if new
            else f"`{old}` is extra"
        )
        message = f"the {subject} does not parse: {fault}"
        cause = f"{message} in {statement.line}"
        place = at if old else (at[0] - 1, at[0])
        yield false(statement.line, place, message, cause=cause, correction=Correction(at, new))


KIND = Kind("example", Syntax, read, judge)
