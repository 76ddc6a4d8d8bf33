"""What is around a unit, read from the indentation of formatted code. Nothing here comes from the engine."""

import re

BRANCH = re.compile(r"(\} )?(if|elif|else|while|case|default|except|catch)\b|.*=>|.* = if |for [^;:]*\{$")
CALL = re.compile(r"""[\w.]+\(\s*(["'`]).*?\1(?=.*(=>|func|->))""")
BINDING = re.compile(
    r"(?:(?:export|let|mut|const|var|final)\s+)*(?:[\w.<>\[\]?]+(?:, [\w.<>\[\]?]+>)? (?=\w+ =))?"
    r"(?P<names>[\w.]+(?:, [\w.]+)*)(?::(?!:)[^=]+)?\s*:?=(?!=)"
)
CHANGE = r"(?:\[.*\]|\.[\w.]+)?(?:, [\w.]+)*(?::[^=]+)?\s*(?:[-+*/|&:]?=(?!=)|\+\+|--)"
MUTATION = r"\.(?:append|extend|insert|add\w*|update|setdefault|pop|push\w*|put\w*|remove|clear|set|sort)\("


def indent(line):
    return len(line) - len(line.lstrip())


def is_code(line):
    return bool(line.strip()) and not line.lstrip().startswith(("#", "//", "/*", "*"))


def openers(lines, index):
    """The indexes of the lines that one is indented under, innermost first. A `case` may be level with it."""
    depth = indent(lines[index])
    for above in range(index - 1, -1, -1):
        line = lines[above]
        if is_code(line) and indent(line) < depth and not line.lstrip().startswith((")", "]", "{")):
            depth = indent(line)
            yield above


def head(lines, index):
    """The words and signs of an opener, up to where its block starts."""
    last = index
    while last < index + 10 and not re.search(r"[:{;]\s*(#.*|//.*)?$|^\s*(if|while) \(.*\)$", lines[last]):
        last += 1
        if last == len(lines):
            break
    code = " ".join(re.sub(r"\s(#|//) .*", "", line) for line in lines[index : last + 1])
    return tuple(re.findall(r"\w+|[!<>=&|+-]", code))


def conditions(lines, index):
    """Those of the branches around a line, with the `if` of each `else`, and the calls that it is in."""
    own = re.match(r"\s*(else |if \(.*?\) )", lines[index])
    found = [tuple(re.findall(r"\w+", own[0]))] if own else []
    for above in openers(lines, index):
        code = lines[above].strip()
        if call := CALL.match(code):
            found.append(tuple(re.findall(r"\w+", call[0])))
        elif BRANCH.match(code):
            found.append(head(lines, above))
            if re.match(r"(\} )?else\b(?! if)", code):
                level = (at for at in range(above - 1, -1, -1) if indent(lines[at]) == indent(lines[above]))
                found += [head(lines, at) for at in level if re.search(r"\b(el)?if\b", lines[at])][:1]
    return found


def bound_names(line):
    binding = BINDING.match(line.strip())
    return [name for name in binding["names"].split(", ") if name != "_"] if binding else []


def later_bindings(lines, unit, last):
    """How many lines after the unit, up to `last`, bind its names again or add to them."""
    names = bound_names(lines[unit.first - 1])
    if not names:
        return 0
    again = re.compile(rf"(?<![\w.])(?:{'|'.join(map(re.escape, names))})(?:{CHANGE}|{MUTATION})")
    return sum(is_code(line) and bool(again.search(line)) for line in lines[unit.last : last])


def surroundings(lines, unit, units):
    """The unit's conditions, and the number of later bindings of its names. `units` are those of its file."""
    around = [one.last for one in units if one.kind == "function" and one.first < unit.first <= one.last]
    tags = (line for line in lines[:40] if line.startswith(("//go:build", "// +build", "#![cfg")))
    switches = {word for line in tags for word in re.findall(r"!?\w+", line)} - {"go", "build"}
    attributes = (lines[above - 1].strip() for above in openers(lines, unit.first - 1) if above)
    switches.update(line for line in attributes if line.startswith("#[cfg("))
    later = later_bindings(lines, unit, min(around, default=None))
    return [*conditions(lines, unit.first - 1), *sorted(switches)], later
