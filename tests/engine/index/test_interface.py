"""Each framework's way to declare one small program, and what the index makes of it."""

from textwrap import dedent

import pytest

from hibi_engine.index import CodeIndex
from hibi_engine.index.interface.interface import Interface
from hibi_engine.index.interface.settings import Settings


def interface(files):
    return Interface(CodeIndex.of({path: dedent(content) for path, content in files.items()}))


def program(files):
    (root,) = [one for one in interface(files).commands.all if not one.parents and one.subcommands]
    return root


def flags(command):
    return {name for flag in command.flags for name in flag.names}


SHELVES = {
    "argparse": {
        "cli.py": """
            import argparse
            from .adding import configure
            def main():
                parser = argparse.ArgumentParser()
                parser.add_argument_group("Output").add_argument("--quiet")
                configure(parser.add_subparsers().add_parser("add", aliases=["a"]))
        """,
        "adding.py": """
            def configure(parser):
                parser.add_argument("title")
                parser.add_argument("-n", "--max-count", default=3)
        """,
    },
    "click": {
        "cli.py": """
            import click
            from . import adding
            @click.group()
            @click.option("--quiet", "is_quiet")
            @click.pass_context
            def cli(context, is_quiet): ...
            cli.add_command(adding.add_command)
        """,
        "adding.py": """
            import click
            count = click.option("-n", "--max-count", default=3)
            @click.command()
            @count
            def add_command(max_count): ...
        """,
    },
    "typer": {
        "cli.py": """
            import typer
            app = typer.Typer()
            @app.callback()
            def main(quiet: bool = False): ...
            @app.command()
            def add(title: str, count: Annotated[int, typer.Option("-n", "--max-count")] = 3): ...
        """
    },
    "cobra": {
        "cmd/root.go": """
            package cmd
            import "github.com/spf13/cobra"
            const quietFlag = "quiet"
            var root = &cobra.Command{Use: "shelf"}
            func init() { root.PersistentFlags().Bool(quietFlag, false, "say less") }
        """,
        "cmd/add.go": """
            package cmd
            import "github.com/spf13/cobra"
            func newAdd() *cobra.Command {
                cmd := &cobra.Command{Use: "add <title>"}
                cmd.Flags().IntVarP(&count, "max-count", "n", 3, "how many")
                return cmd
            }
            func init() { root.AddCommand(newAdd()) }
        """,
    },
    "urfave": {
        "main.go": """
            package main
            import "github.com/urfave/cli/v2"
            func main() {
                app := cli.NewApp()
                app.Flags = []cli.Flag{&cli.BoolFlag{Name: "quiet"}}
                app.Commands = []*cli.Command{{Name: "add", Flags: append(counting, nil)}}
            }
            var counting = []cli.Flag{&cli.IntFlag{Name: "max-count", Aliases: []string{"n"}, Value: 3}}
        """
    },
    "clap derive": {
        "src/main.rs": """
            use clap::Parser;
            #[derive(clap::Parser)]
            struct Cli { #[arg(long)] quiet: bool, #[command(subcommand)] command: Option<Action> }
            #[derive(Subcommand)]
            enum Action { Add(AddArguments) }
            #[derive(Args)]
            struct AddArguments {
                title: String,
                #[arg(short = 'n', long, default_value_t = 3)]
                /// How many.
                max_count: u8,
            }
        """
    },
    "clap builder": {
        "src/main.rs": """
            use clap::{arg, Arg, Command};
            fn add() -> Command {
                Command::new("add").arg(Arg::new("count").short('n').long("max-count").default_value(3))
            }
            fn main() { Command::new("shelf").about("-").arg(arg!(--quiet "No --noise")).subcommand(add()); }
        """
    },
    "commander": {
        "cli.js": """
            const { program } = require("commander");
            program.name("shelf").option("--quiet", "say less");
            program.command("add <title>").description("-").option("-n, --max-count <a-b>", "how many", 3);
        """
    },
    "yargs": {
        "cli.ts": """
            import yargs from "yargs";
            yargs(process.argv)
              .options({ quiet: { type: "boolean" } })
              .command("add <title>", "-", (y) => y.option("max-count", { alias: "n", default: 3 }), run)
              .parse();
        """
    },
    "picocli": {
        "Shelf.java": """
            import picocli.CommandLine.*;
            @Command(name = "shelf", subcommands = {Add.class})
            class Shelf { @Option(names = "--quiet") boolean quiet; }
            @Command(name = "add") class Add { @Mixin Counting counting; }
            class Counting { @Option(names = {"-n", "--max-count"}) int count = 3; }
        """
    },
}


@pytest.mark.parametrize("framework", SHELVES)
def test_a_closed_program(framework):
    root = program(SHELVES[framework])
    (add,) = root.subcommands
    assert (flags(root), add.names[0], flags(add)) == ({"--quiet"}, "add", {"-n", "--max-count"})
    assert add.flags[0].part.default == "3"
    assert not (root.has_other_flags or root.has_other_subcommands or add.has_other_flags)


@pytest.mark.parametrize(
    ("framework", "old", "new"),
    [
        ("argparse", '"-n", "--max-count"', 'f"--{name}"'),
        ("argparse", '"title"', '"title", nargs=argparse.REMAINDER'),
        ("argparse", 'aliases=["a"]', "parents=[library.common]"),
        ("argparse", 'parser.add_argument("title")', "library.add_arguments(parser)"),
        ("click", "@count", "@library.verbosity()"),
        ("click", "click.command()", 'click.command(context_settings={"ignore_unknown_options": True})'),
        ("cobra", "return cmd", "cmd.Flags().AddGoFlagSet(other); return cmd"),
        ("cobra", "return cmd", "cmd.DisableFlagParsing = true; return cmd"),
        ("urfave", "counting, nil", "counting, library.Flags..."),
        ("clap derive", "title: String", "#[command(flatten)] verbosity: library::Verbosity"),
        ("clap derive", "title: String", "#[arg(trailing_var_arg = true)] rest: Vec<String>"),
        ("clap builder", '.long("max-count")', ".long(names::COUNT)"),
        ("commander", '.description("-")', ".allowUnknownOption()"),
        ("yargs", "y.option(", "y.options(shared).option("),
        ("picocli", "@Mixin Counting", "@Mixin Foreign"),
    ],
)
def test_what_leaves_a_command_open(framework, old, new):
    (add,) = program({path: code.replace(old, new) for path, code in SHELVES[framework].items()}).subcommands
    assert add.has_other_flags


def test_a_flag_of_no_known_command_is_loose():
    plugin = "def hook(parser):\n    parser.add_argument('--extra')\n"
    commands = interface(SHELVES["argparse"] | {"plugin.py": plugin}).commands
    assert [flag.names for flag in commands.loose] == [["--extra"]]


def test_a_file_may_add_flags_without_an_import():
    more = (
        'package cmd\nfunc init() {\n f := root.PersistentFlags()\n f.StringP("repo", "r", "", "where")\n}\n'
    )
    assert flags(program(SHELVES["cobra"] | {"cmd/global.go": more})) == {"--quiet", "--repo", "-r"}


def test_calls_that_only_look_like_go_flags():
    code = """
        package main
        import "flag"
        var port = flag.Int("port", 80, "where")
        func main() { strings.Count(text, separator) }
    """
    commands = interface({"main.go": code}).commands
    assert [flag.names for flag in commands.flags] == [["--port"]]
    assert not commands.has_other_flags


def test_a_flag_is_on_the_line_of_its_name():
    code = "import argparse\nargparse.ArgumentParser().add_argument(\n    '-q',\n    '--quiet',\n)\n"
    (flag,) = interface({"cli.py": code}).commands.flags
    assert (flag.part.line, flag.part.lines) == (4, (2, 5))


def test_a_digit_starts_no_word():
    code = "use clap::Parser;\n#[derive(Parser)]\nenum Cli { K8sSetup { #[arg(long)] k8s_s3bucket: u8 } }\n"
    (command,) = program({"main.rs": code}).subcommands
    assert (command.names, flags(command)) == (["k8s-setup"], {"--k8s-s3bucket"})


def test_a_long_chain_is_read():
    options = "".join(f'.option("--flag{number}")' for number in range(1500))
    commands = interface({"cli.js": f'import {{ program }} from "commander";\nprogram{options};'}).commands
    assert len(commands.all[0].flags) == 1500


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.py", 'os.environ.get("SHELF_HOME")'),
        ("a.ts", "const home = process.env.SHELF_HOME ?? '';"),
        ("a.go", 'var home = os.Getenv("SHELF_HOME")'),
        ("a.rs", 'fn a() { std::env::var_os("SHELF_HOME"); }'),
        ("A.java", 'class A { String a = System.getenv("SHELF_HOME"); }'),
        ("A.cs", 'var a = Environment.GetEnvironmentVariable("SHELF_HOME");'),
    ],
)
def test_variable_reads(path, code):
    assert interface({path: f"\n{code}\n"}).variable("SHELF_HOME") == (path, 2)
    assert interface({path: "SHELF_HOME = 1\n"}).variable("SHELF_HOME") is None


@pytest.mark.parametrize(
    ("path", "code"),
    [
        (
            "config.rs",
            """
            #[derive(Deserialize)]
            #[serde(rename_all = "kebab-case")]
            struct Config { max_count: u8, #[serde(flatten)] base: Base, #[serde(skip)] cache: u8 }
            #[derive(Deserialize)]
            struct Base { #[serde(rename = "racks")] shelves: HashMap<String, Vec<Rack>> }
            #[derive(Deserialize)]
            struct Rack { width: u8 }
            """,
        ),
        (
            "config.go",
            """
            package config
            type Config struct {
                Count int `yaml:"max-count,omitempty"`
                Base `yaml:",inline"`
                Cache int `yaml:"-"`
                secret int
            }
            type Base struct { Shelves map[string][]*Rack `yaml:"racks"` }
            type Rack struct { Width int `yaml:"width"` }
            """,
        ),
        (
            "config.ts",
            """
            export interface Config extends Base { "max-count"?: number }
            type Base = { racks: Record<string, Rack[]> };
            interface Rack { width: number }
            """,
        ),
        (
            "config.json",
            """
            {"$schema": "http://json-schema.org/draft-07/schema#", "$ref": "#/$defs/Config", "$defs": {
              "Config": {"allOf": [{"properties": {"max-count": {"type": "integer"}}}], "properties": {
                "racks": {"additionalProperties": {"items": {"$ref": "#/$defs/Rack"}}}}},
              "Rack": {"properties": {"width": {"type": "integer"}}}}}
            """,
        ),
    ],
)
def test_configuration_keys(path, code):
    settings = Settings(interface({path: code}))
    section = settings.section(path, "#" if path.endswith(".json") else "Config")
    assert (set(section.keys), section.is_open) == ({"max-count", "racks"}, False)
    (rack,) = settings.below(section.keys["racks"]).others
    assert set(settings.below(rack).keys) == {"width"}
