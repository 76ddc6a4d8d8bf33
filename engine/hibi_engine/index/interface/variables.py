"""The environment variables that one file reads."""

import re

from msgspec import Struct

from ...languages.framework import dialect_of
from ...text import Text


class Variable(Struct, array_like=True):
    name: str
    line: int


def read_variables(text: Text) -> list[Variable]:
    dialect = dialect_of(text.path)
    reads = (
        (read for pattern in dialect.variable_reads for read in re.finditer(pattern, text.content))
        if dialect
        else ()
    )
    return [Variable(read[1], text.line_at(read.start(1))) for read in reads]


def prefix_pattern(prefix: str) -> str:
    """For code that puts more after the prefix: `"APP_" + key`, `f"APP_{key}"`, `SetEnvPrefix("app")`."""
    name = re.escape(prefix)
    return (
        rf"""["'`^]{name}_+(?:["'`{{%$(\[]|\.\*)|["'`]{name}["'`]"""
        rf"""|(?i:(?:prefix\w*|\.env|envconfig\.\w+)\W{{1,12}}(?:str\W{{1,5}})?{name}_*["'`])"""
    )
