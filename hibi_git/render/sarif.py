"""SARIF 2.1.0, for code scanning and for editors."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING
from urllib.parse import quote

from .. import __version__
from ..check.rows import Proposal
from ..commands.check import CheckResult
from ..console import printable
from . import Output, write_json
from .annotations import Annotation, Rule, of_check
from .findings import of_scan
from .line_hashes import line_hashes
from .since import of_since

if TYPE_CHECKING:
    from ..commands.scan import ScanResult

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
Json = dict[str, object]
# In a plain message, brackets make a link and braces a placeholder.
_LITERAL = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})


def show_check(result: CheckResult, output: Output) -> None:
    write(of_check(result) + of_since(result), output)


def show_scan(result: "ScanResult", output: Output) -> None:
    write(of_scan(result), output)


def write(annotations: Sequence[Annotation], output: Output) -> None:
    rules = [_rule(rule) for rule in sorted({one.rule for one in annotations})]
    hashes = {file: line_hashes(output.read(file)) for file in {one.file for one in annotations}}
    run = {
        "tool": {"driver": {"name": "hibi", "version": __version__, "rules": rules}},
        "results": [_result(one, hashes[one.file]) for one in annotations],
    }
    write_json({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}, pretty=True)


def _rule(rule: Rule) -> Json:
    text = {"text": rule.description}
    return {"id": rule.id, "shortDescription": text, "fullDescription": text, "help": text}


def _result(one: Annotation, hashes: Sequence[str]) -> Json:
    fingerprints = {"primaryLocationLineHash": hashes[min(one.line or 1, len(hashes)) - 1]}
    if one.id:
        fingerprints["claim/v1"] = one.id
    related = [
        {"id": number, "message": _message(remark.text), **_location(remark.file, remark.line)}
        for number, remark in enumerate(one.code, 1)
    ]
    first, *rest = one.lines()
    result: Json = {
        "ruleId": one.rule.id,
        "level": one.level,
        "message": _message(f"{one.title}: {first}", *rest),
        "locations": [_location(one.file, one.line)],
        "relatedLocations": related,
        "partialFingerprints": fingerprints,
        "fixes": [_fix(one.proposal)] if one.proposal else None,
    }
    return {key: value for key, value in result.items() if value}


def _message(*rows: str) -> Json:
    return {"text": "\n".join(map(printable, rows)).translate(_LITERAL)}


def _artifact(file: str) -> Json:
    return {"uri": quote(os.fsencode(file)), "uriBaseId": "%SRCROOT%"}


def _location(file: str, line: int | None) -> Json:
    """Code scanning shows no result without a line, so what is gone gets the first."""
    return {"physicalLocation": {"artifactLocation": _artifact(file), "region": {"startLine": line or 1}}}


def _fix(proposal: Proposal) -> Json:
    replacement = {"deletedRegion": {"startLine": proposal.line}, "insertedContent": {"text": proposal.new}}
    return {
        "description": _message("Say what the code now has"),
        "artifactChanges": [{"artifactLocation": _artifact(proposal.file), "replacements": [replacement]}],
    }
