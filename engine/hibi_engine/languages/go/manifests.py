"""Go: modules, from `go.mod`."""

import re
from collections.abc import Iterator

from ...index.files import SourceFiles, ancestors, folder_of, name_of
from ...index.packages import Package, Stated, manifests_named
from ...path_kinds import is_product_source


def read_packages(files: SourceFiles) -> Iterator[Package]:
    paths = manifests_named(files, "go.mod")
    folders = {folder_of(path) for path in paths}
    for path in paths:
        directives = _directives(path, files.content(path))
        if names := directives.get("module"):
            yield Package(
                "go",
                path,
                name=names[0],
                minimum=next(iter(directives.get("go", ())), None),
                executables=_executables(files, folder_of(path), names[0].value, folders),
                import_names=(names[0].value,),
                dependencies=tuple(one.value for one in directives.get("require", ())),
            )


def _directives(path: str, content: str) -> dict[str, list[Stated]]:
    """The first argument of each, by its verb. A block in parentheses repeats its verb for every line."""
    found: dict[str, list[Stated]] = {}
    block = ""
    for number, line in enumerate(content.split("\n"), 1):
        words = re.findall(r'[()]|[^\s()"`]+', line.partition("//")[0])
        if words[1:2] == ["("] or words == [")"]:
            block = words[0] if words[-1] == "(" else ""
        elif len(words := [block, *words] if block else words) > 1:
            found.setdefault(words[0], []).append(Stated(words[1], path, number))
    return found


def _executables(files: SourceFiles, root: str, module: str, roots: set[str]) -> dict[str, Stated]:
    """`go install` names a program after its folder."""
    found = {}
    for path in files.blobs:
        folder = folder_of(path)
        is_likely = name_of(path) == "main.go" or folder == root or name_of(folder_of(folder)) == "cmd"
        if not (is_likely and path.endswith(".go") and is_product_source(path)):
            continue
        if next((above for above in ancestors(path) if above in roots), None) != root:
            continue
        content = files.content(path)
        main = re.search(r"^func main\(", content, re.M)
        if main and package_clause(content) == "main" and "//go:build ignore" not in content:
            name = name_of(folder if folder != root else re.sub(r"/v\d+$", "", module))
            found[name] = Stated(path, path, content.count("\n", 0, main.start()) + 1)
    return found


def package_clause(content: str) -> str:
    match = re.match(r"(?s)(?:\s++|//[^\n]*+|/\*.*?\*/)*+package\s+(\w+)", content)
    return match[1] if match else ""
