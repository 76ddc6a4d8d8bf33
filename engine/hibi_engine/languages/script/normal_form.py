"""The normal form of TypeScript, TSX and JavaScript."""

import re
from itertools import chain

from tree_sitter import Node

from ..language import CLOSE, OPEN, Item, Rule, Use, each, field, kinds, named, source_of
from ..literals import signed, spell_number, spell_string, string
from ..rules import group, nothing, operands, unwrap

LITERALS = kinds("number string template_string regex true false null undefined unary_expression")
_LOGICAL = kinds("&& || ??")
_CHAINS = kinds("member_expression call_expression subscript_expression non_null_expression")
_PREFIXED = kinds("await_expression unary_expression binary_expression")
_CASTS = kinds("as_expression satisfies_expression")
_KEYED = "pair pair_pattern property_signature method_signature method_definition enum_assignment"
# The tags whose templates prettier formats.
_EMBEDDING = re.compile(rb"css(\.\w+)?|keyframes|createGlobalStyle|styled[.(].*|html|gql|graphql", re.S)
_LOOSE_SPACE = re.compile(r" ?;? ?(?=})|;$| ?([{}:;,()<>]) ?")
_JSX_TEXT = kinds("jsx_text html_character_reference")
_JSX_BREAK = re.compile(r"[ \t]*\n[ \t\n]*")
_JSX_SPACES = re.compile(r"[ \t]+")


def _spell_number(written: str) -> str:
    return spell_number(written, floats_differ=False)


def _spell_embedded(content: str) -> str:
    """Without the space that means nothing in a style sheet, a query or markup."""
    return _LOOSE_SPACE.sub(
        lambda found: found[1] or "",
        " ".join(spell_string(content).replace("\\n", " ").replace("\\t", " ").split()),
    ).replace("'", '"')


def _template(node: Node) -> list[Item]:
    tag = node.prev_sibling
    spell = (
        _spell_embedded if tag and tag.is_named and _EMBEDDING.fullmatch(tag.text or b"") else spell_string
    )
    items: list[Item] = []
    run = ""
    for child in node.children[1:-1]:
        if child.type in ("string_fragment", "escape_sequence"):
            run += source_of(child)
        else:
            items += [('"' + spell(run), node), child]
            run = ""
    last: Item = ('"' + spell(run), node)
    return group("template", [*items, last]) if items else [last]


def _keyed(node: Node) -> list[Item]:
    """A key is the same with quotes and without."""
    key = field(node, "key", "name", "property")
    if key and key.type == "string":
        return group(node.type, [(source_of(c)[1:-1], c) if c == key else c for c in node.children])
    return group(node.type, node.children)


def _shorthand(node: Node) -> list[Item]:
    """`{a}` is `{a: a}`: a key that counts, and a variable that can be renamed."""
    kind = "pair_pattern" if node.type.endswith("pattern") else "pair"
    return group(kind, [(source_of(node), node), (":", node), Use(source_of(node), node)])


def _shorthand_default(node: Node) -> list[Item]:
    left, *rest = node.children
    value = group("assignment_pattern", [Use(source_of(left), left), *rest])
    return group("pair_pattern", [(source_of(left), left), (":", left), *value])


def _parameter(node: Node) -> list[Item]:
    return [*node.children] if node.child_count == 1 else group("parameter", node.children)


def _arrow(node: Node) -> list[Item]:
    bare = field(node, "parameter")
    items: list[Item] = []
    for child in node.children:
        items += group("parameters", [child]) if child == bare else [child]
    return group("arrow", items)


def _new(node: Node) -> list[Item]:
    return group("new", [child for child in node.children if child.type != "arguments" or named(child)])


def _array(node: Node) -> list[Item]:
    """A comma with nothing before it leaves a hole."""
    items: list[Item] = []
    last = ""
    for child in node.children:
        kind = child.type
        items.append((",", child) if kind == "," and last in (",", "[") else child)
        last = last if kind == "comment" else kind
    return group(node.type, items)


def _for(node: Node) -> list[Item]:
    items: list[Item] = []
    for name in ("initializer", "condition", "increment", "body"):
        items += group(name, node.children_by_field_name(name))
    return group("for", [node.children[0], *items])


def _parenthesised(node: Node) -> list[Item]:
    """`(a?.b).c` throws where `a?.b.c` does not."""
    link = next(iter(named(node)), None) if b"?." in (node.text or b"") else None
    while link and link.type in _CHAINS:
        if any(child.type in ("optional_chain", "?.") for child in link.children):
            outer = node.parent
            if (
                outer
                and outer.start_byte == node.start_byte
                and outer.type in _CHAINS - {"non_null_expression"}
            ):
                ends_chain = outer.children[1].type not in ("optional_chain", "?.")
                return group("chain", node.children) if ends_chain else unwrap(node)
            break
        link = link.children[0]
    return unwrap(node)


def _binary(node: Node) -> list[Item]:
    """`a && (b && c)` is `a && b && c`."""
    operator = field(node, "operator")
    if not operator or operator.type not in _LOGICAL:
        return group("binary", node.children)

    def inner(link: Node) -> list[Node]:
        if link.type == "parenthesized_expression":
            return named(link)
        other = field(link, "operator") if link.type == "binary_expression" else None
        return link.children if other and other.type == operator.type else []

    return group("binary", operands(node, inner))


def _chain(node: Node) -> list[Item]:
    """The grammar reads `await f<T>()` as `(await f)<T>()`, and `a && b!` as `(a && b)!`."""
    opens: list[Item] = []
    links: list[list[Item]] = []
    while node.type in _CHAINS:
        opens.append(OPEN + node.type)
        node, *rest = node.children
        links.append([*rest, CLOSE])
    before: list[Item] = []
    closes: list[Item] = []
    while node.type in _PREFIXED and len(items := RULES[node.type](node)) > 2 and type(items[-2]) is Node:
        before += items[:-2]
        closes.append(CLOSE)
        node = items[-2]
    return [*before, *opens, node, *chain.from_iterable(reversed(links)), *closes]


def _await(node: Node) -> list[Item]:
    """The grammar reads `await a as T` as `await (a as T)`."""
    *lead, operand = node.children
    opens: list[Item] = []
    casts: list[Item] = []
    while operand.type in _CASTS:
        opens.append(OPEN + operand.type)
        operand, *rest = operand.children
        casts[:0] = [*rest, CLOSE]
    return [*opens, *group("await", [*lead, operand]), *casts]


def _combined_type(node: Node) -> list[Item]:
    """Without a leading `|`, or parentheses around some of the members."""
    members = operands(
        node, lambda link: named(link) if link.type in (node.type, "parenthesized_type") else []
    )
    return group(node.type, members) if len(members) > 1 else [*members]


def _regex(node: Node) -> list[Item]:
    pattern, _, flags = source_of(node).rpartition("/")
    return [(f"{pattern}/{''.join(sorted(flags))}", node)]


def _jsx_tag(node: Node) -> list[Item]:
    """`<input>` is no use of a variable `input`."""
    name = field(node, "name")
    if name and name.type == "identifier" and source_of(name).islower():
        return group(node.type, [(source_of(c), c) if c == name else c for c in node.children])
    return group(node.type, node.children)


def _jsx_attribute(node: Node) -> list[Item]:
    items: list[Item] = []
    for child in node.children:
        if child.type == "string":
            items.append(('"' + source_of(child)[1:-1].replace("&quot;", '"').replace("&apos;", "'"), child))
        else:
            items.append(child)
    return group("attribute", items)


def _jsx_element(node: Node) -> list[Item]:
    """Text as it is rendered: a line break beside a tag is nothing, and `{" "}` is a space."""
    data, base = node.text or b"", node.start_byte
    items: list[Item] = []
    run, origin, done = "", node, 0
    for child in node.children:
        if child.type in _JSX_TEXT:
            origin = child
            continue
        lines = _JSX_BREAK.split(data[done : child.start_byte - base].decode(errors="replace"))
        run += " ".join(filter(None, lines))
        done = child.end_byte - base
        inner = named(child) if child.type == "jsx_expression" else [child]
        if len(inner) == 1 and inner[0].text in (b'" "', b"' '"):
            run, origin = run + " ", origin if run else child
        elif inner:
            items += [('"' + _JSX_SPACES.sub(" ", run), origin), child] if run else [child]
            run, origin = "", child
    return group("element", items)


RULES: dict[str, Rule] = {
    **each(f"{_KEYED} public_field_definition field_definition", _keyed),
    **each("shorthand_property_identifier shorthand_property_identifier_pattern", _shorthand),
    **each("array array_pattern", _array),
    **each("union_type intersection_type", _combined_type),
    **each("jsx_opening_element jsx_closing_element jsx_self_closing_element", _jsx_tag),
    **dict.fromkeys(_CHAINS, _chain),
    "await_expression": _await,
    "number": lambda node: [(_spell_number(source_of(node)), node)],
    "string": string,
    "template_string": _template,
    "regex": _regex,
    "unary_expression": signed(kinds("number"), _spell_number),
    "object_assignment_pattern": _shorthand_default,
    "formal_parameters": lambda node: group("parameters", unwrap(node)),
    "required_parameter": _parameter,
    "arrow_function": _arrow,
    "new_expression": _new,
    "for_statement": _for,
    "empty_statement": nothing,
    "parenthesized_expression": _parenthesised,
    "parenthesized_type": unwrap,
    "binary_expression": _binary,
    "predefined_type": lambda node: [(" ".join(source_of(node).split()), node)],
    "jsx_attribute": _jsx_attribute,
    "jsx_element": _jsx_element,
}
