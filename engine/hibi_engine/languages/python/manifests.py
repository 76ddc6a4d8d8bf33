"""Python: packages, from `pyproject.toml`, `setup.cfg` and the literals of `setup.py`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from ...index.files import SourceFiles, folder_of, joined, name_of
from ...index.packages import Manifest, Package, Stated, manifests_named

_COMPUTED = object()  # the value of an argument that is no literal
_SCRIPT_GROUPS = ("console_scripts", "gui_scripts")


def read_packages(files: SourceFiles) -> Iterator[Package]:
    readers = {"pyproject.toml": _pyproject, "setup.cfg": _setup_cfg, "setup.py": _setup_py}
    by_folder: dict[str, list[Package]] = {}
    for path in manifests_named(files, *readers):
        if package := readers[name_of(path)](files, path):
            by_folder.setdefault(folder_of(path), []).append(package)
    for parts in by_folder.values():
        package = _merged(parts)
        if package.name:
            package.import_names = _import_names(files, package, package.name.value)
            yield package


def _merged(parts: list[Package]) -> Package:
    """One package can be described in all three files."""
    package = next((part for part in parts if part.name), parts[0])
    features = [part.features for part in parts]
    for part in parts:
        package.version = package.version or part.version
        package.minimum = package.minimum or part.minimum
        package.executables = part.executables | package.executables
        package.dependencies = tuple(dict.fromkeys(package.dependencies + part.dependencies))
        package.import_names = tuple(dict.fromkeys(package.import_names + part.import_names))
    package.features = (
        None if None in features else {k: v for one in features for k, v in (one or {}).items()}
    )
    return package


def _import_names(files: SourceFiles, package: Package, name: str) -> tuple[str, ...]:
    """Those that the manifest lists or the package's name suggests, and any package in its source folder."""
    plain = re.sub(r"[-.]", "_", name.lower())
    likely = (*package.import_names, name.partition(".")[0], plain)
    found = []
    for root in (joined(package.folder, inner) for inner in ("src", "", "lib", "python")):
        for one in likely:
            if f"{joined(root, one)}.py" in files.blobs or one in files.subfolders(root):
                found.append(one)
        if name_of(root) == "src":
            found += (
                one for one in files.subfolders(root) if joined(root, one, "__init__.py") in files.blobs
            )
    return tuple(dict.fromkeys(found))


def _pyproject(files: SourceFiles, path: str) -> Package | None:
    manifest, poetry = Manifest.toml(files, path), ("tool", "poetry")
    if not manifest.table("project") and not manifest.table(*poetry):
        return None
    dynamic = manifest.strings("project", "dynamic")
    features = manifest.entries("project", "optional-dependencies") | manifest.entries(*poetry, "extras")
    version = manifest.stated("project", "version") or manifest.stated(*poetry, "version")
    included = [one.get("include") for one in manifest.items(*poetry, "packages") if isinstance(one, dict)]
    return Package(
        "python",
        path,
        name=manifest.stated("project", "name") or manifest.stated(*poetry, "name"),
        version=None if "version" in dynamic else version,
        minimum=manifest.stated("project", "requires-python")
        or manifest.stated(*poetry, "dependencies", "python"),
        features=None if "optional-dependencies" in dynamic else features,
        executables=manifest.entries("project", "scripts")
        | manifest.entries("project", "gui-scripts")
        | manifest.entries(*poetry, "scripts"),
        import_names=(
            *manifest.strings("tool", "setuptools", "py-modules"),
            *(one for one in included if isinstance(one, str)),
        ),
        dependencies=_distributions(
            [*manifest.strings("project", "dependencies"), *manifest.table(*poetry, "dependencies")]
        ),
    )


def _setup_cfg(files: SourceFiles, path: str) -> Package | None:
    import configparser

    content = files.content(path)
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.optionxform = str  # type: ignore[assignment, method-assign]
    try:
        parser.read_string(content)
    except configparser.Error:
        return None
    manifest = Manifest(path, content, {name: dict(parser[name]) for name in parser.sections()})
    version = manifest.stated("metadata", "version")
    return Package(
        "python",
        path,
        name=manifest.stated("metadata", "name"),
        version=None if not version or version.value.startswith(("attr:", "file:")) else version,
        minimum=manifest.stated("options", "python_requires"),
        features=manifest.entries("options.extras_require"),
        executables=_executables(manifest, "options.entry_points"),
        import_names=tuple((manifest.get("options", "py_modules") or "").replace(",", " ").split()),
        dependencies=_distributions((manifest.get("options", "install_requires") or "").splitlines()),
    )


def _setup_py(files: SourceFiles, path: str) -> Package | None:
    content = files.content(path)
    arguments = _setup_arguments(content)
    if arguments is None:
        return None
    manifest = Manifest(path, content, arguments)
    is_computed = arguments.get("extras_require") is _COMPUTED or "**" in arguments
    return Package(
        "python",
        path,
        name=manifest.stated("name"),
        version=manifest.stated("version"),
        minimum=manifest.stated("python_requires"),
        features=None if is_computed else manifest.entries("extras_require"),
        executables=_executables(manifest, "entry_points"),
        import_names=tuple(manifest.strings("py_modules")),
        dependencies=_distributions(manifest.strings("install_requires")),
    )


def _setup_arguments(content: str) -> dict[str, object] | None:
    """The keywords of the call to `setup`. A string that is assigned once at the top is followed."""
    import ast
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(content)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    nodes = list(ast.walk(tree))
    stores = [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    constants = {
        target.id: statement.value
        for statement in tree.body
        if isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Constant)
        for target in statement.targets
        if isinstance(target, ast.Name) and stores.count(target.id) == 1
    }

    def literal(node: ast.expr) -> object:
        if isinstance(node, ast.Dict) and all(isinstance(key, ast.Constant) for key in node.keys):
            return {
                literal(key): literal(value) for key, value in zip(node.keys, node.values, strict=True) if key
            }
        with suppress(ValueError, TypeError, RecursionError):
            return ast.literal_eval(constants.get(node.id, node) if isinstance(node, ast.Name) else node)
        return _COMPUTED

    for node in nodes:
        if isinstance(node, ast.Call) and "setup" in (getattr(node.func, key, "") for key in ("id", "attr")):
            return {keyword.arg or "**": literal(keyword.value) for keyword in node.keywords}
    return None


def _executables(manifest: Manifest, table: str) -> dict[str, Stated]:
    found = {}
    for group in _SCRIPT_GROUPS:
        listed = manifest.get(table, group)
        for entry in listed.splitlines() if isinstance(listed, str) else manifest.strings(table, group):
            name, _, target = (part.strip() for part in entry.partition("="))
            if target:
                found[name] = manifest.at(target, group, name)
    return found


def _distributions(requirements: Iterable[str]) -> tuple[str, ...]:
    names = (re.match(r"\s*([\w.-]+)", requirement) for requirement in requirements)
    return tuple(name[1] for name in names if name and name[1] != "python")
