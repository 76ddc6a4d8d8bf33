import pytest

from .asking import index_of


def summary(package):
    def value(stated):
        return stated and f"{stated.value}@{stated.line}"

    features = None if package.features is None else list(package.features)
    executables = {name: stated.value for name, stated in package.executables.items()}
    return value(package.name), value(package.version), value(package.minimum), features, executables


MANIFESTS = {
    "pyproject": (
        {
            "pyproject.toml": """
                [build-system]
                requires = ["name"]
                [project]
                name = "net"
                dynamic = ["version"]
                requires-python = ">=3.9"
                [project.optional-dependencies]
                http2 = ["h2"]
                [project.scripts]
                net = "net.cli:main"
            """
        },
        ("net@4", None, ">=3.9@6", ["http2"], {"net": "net.cli:main"}),
    ),
    "poetry": (
        {
            "pyproject.toml": '[tool.poetry]\nname = "a"\nversion = "1"\n'
            '[tool.poetry.dependencies]\npython = "^3.8"'
        },
        ("a@2", "1@3", "^3.8@5", [], {}),
    ),
    "setup.cfg with setup.py": (
        {
            "setup.cfg": "[metadata]\nname = a\nversion = attr: a.v\n"
            "[options.entry_points]\nconsole_scripts =\n a = a:m",
            "setup.py": 'LEAST = ">=3.7"\nsetup(python_requires=LEAST, extras_require={"x": read()})',
        },
        ("a@2", None, ">=3.7@2", ["x"], {"a": "a:m"}),
    ),
    "computed extras": (
        {"setup.py": 'setup(name="a", extras_require=read())'},
        ("a@1", None, None, None, {}),
    ),
    "package.json": (
        {
            "package.json": '{"name": "@a/b",\n"version": "1.0.0",\n"bin": "cli.js",\n'
            '"engines": {"node": ">=18"}}'
        },
        ("@a/b@1", "1.0.0@2", ">=18@4", None, {"b": "cli.js"}),
    ),
    "cargo": (
        {
            "Cargo.toml": '[workspace.package]\nversion = "2.0.0"',
            "a/Cargo.toml": """
                [package]
                name = "a"
                version.workspace = true
                rust-version = "1.70"
                [features]
                tls = ["dep:rustls"]
                [dependencies]
                rustls = { optional = true }
                serde = { optional = true }
                [[bin]]
                name = "tool"
                path = "src/main.rs"
            """,
            "a/src/main.rs": "",
        },
        ("a@2", "2.0.0@2", "1.70@4", ["tls", "serde"], {"tool": "a/src/main.rs"}),
    ),
    "go.mod": (
        {
            "go.mod": "module a.io/b/v2 // name\n\nrequire (\n\tgo.io/x v1\n)\ngo 1.22\n",
            "main.go": "// B.\npackage main\nfunc main() {}",
            "cmd/c/run.go": "package main\nfunc main() {}",
        },
        ("a.io/b/v2@1", None, "1.22@6", None, {"b": "main.go", "c": "cmd/c/run.go"}),
    ),
    "maven": (
        {
            "pom.xml": """
                <project xmlns="http://maven.apache.org/POM/4.0.0">
                  <parent><groupId>io.a</groupId><artifactId>parent</artifactId></parent>
                  <artifactId>b</artifactId>
                  <version>${revision}</version>
                  <properties><revision>1.2</revision>
                    <maven.compiler.release>11</maven.compiler.release></properties>
                </project>
            """
        },
        ("io.a:b@3", "1.2@5", "11@6", None, {}),
    ),
    "gradle": (
        {
            "build.gradle": "group = 'io.a'\nsourceCompatibility = JavaVersion.VERSION_1_8\n",
            "settings.gradle": "rootProject.name = 'b'",
            "gradle.properties": "x=1\nversion=3.0\n",
        },
        ("io.a:b@1", "3.0@2", "1.8@2", None, {}),
    ),
    "csproj": (
        {
            "Directory.Build.props": "<Project><PropertyGroup><Version>4.0</Version></PropertyGroup>"
            "</Project>",
            "A/A.csproj": "<Project><PropertyGroup>\n<TargetFramework>net8.0</TargetFramework>"
            "<ToolCommandName>a</ToolCommandName></PropertyGroup></Project>",
        },
        ("A@1", "4.0@1", "net8.0@2", None, {"a": "A/A.csproj"}),
    ),
}


@pytest.mark.parametrize("name", MANIFESTS)
def test_manifests(name):
    files, expected = MANIFESTS[name]
    assert [summary(package) for package in index_of(files).packages.all()] == [expected]


@pytest.mark.parametrize(
    "content", ["", "[[[", "[1]", '{"name": 1, "bin": 2}', "project = 1\npackage = []", "<a"]
)
def test_a_broken_manifest_names_nothing(content):
    names = ("pyproject.toml", "setup.cfg", "setup.py", "package.json", "Cargo.toml", "go.mod", "pom.xml")
    packages = index_of(dict.fromkeys(names, content)).packages.all()
    assert [package.name for package in packages if package.name] == []


def test_the_nearest_package():
    folders = ("", "packages/a/", "node_modules/b/")
    packages = index_of({f"{folder}package.json": '{"name": "x"}' for folder in folders}).packages
    assert [one.folder for one in packages.nearest("packages/a/docs/use.md")] == ["packages/a"]
    assert [one.folder for one in packages.nearest("node_modules/b/README.md")] == [""]
