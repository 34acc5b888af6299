"""The `rnmcp` command. Each subcommand imports its weight only when it runs."""

import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, NoReturn

from rnmcp_cli import __version__
from rnmcp_cli.errors import RnmcpError

if TYPE_CHECKING:
    import typer

_INTERRUPTED = 130


def run() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows has the system's code page, which cannot hold an app's text.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        exit_code = _run_subcommand(sys.argv[1:])
        sys.stdout.flush()
    except RnmcpError as error:
        _complain(error)
        exit_code = error.exit_code
    except KeyboardInterrupt:
        exit_code = _INTERRUPTED
    except OSError as error:
        # That the reader has left, as `head` does, is no news.
        if not isinstance(error, BrokenPipeError):
            _complain(error)
        # Python flushes once more at exit, and may fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        exit_code = 1
    # Spares the interpreter a last collection of everything that was imported.
    gc.freeze()
    sys.exit(exit_code)


def _complain(error: Exception) -> None:
    from rnmcp_cli.screen.quoting import printable

    print(printable(str(error) or repr(error)), file=sys.stderr)


@contextmanager
def _loading() -> Iterator[None]:
    """Imports make next to no garbage, and looking for some takes up to a sixth of their time."""
    gc.disable()
    yield
    gc.freeze()
    gc.enable()


def _run_subcommand(words: list[str]) -> int:
    # `call` has a syntax of its own, and scripts run it in loops: it does not wait for Typer to load.
    if words[:1] == ["call"]:
        with _loading():
            from rnmcp_cli.frontends.call import run_call

        return run_call(words[1:])
    _root()(words, prog_name="rnmcp")
    return 0


def _root() -> "typer.Typer":
    import typer

    root = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        # The rich form shows <bool> after a flag, as if it took a value.
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    AppFolder = Annotated[
        Path | None, typer.Option("--app", metavar="DIR", help="The app, where a project has several.")
    ]
    Platform = Annotated[
        Literal["ios", "android"], typer.Option(case_sensitive=False, help="What the app is bundled for.")
    ]

    def show_version(is_asked: bool) -> None:
        if is_asked:
            print(f"rnmcp {__version__}")
            raise typer.Exit

    @root.callback()
    def options(
        version: Annotated[
            bool, typer.Option("--version", callback=show_version, is_eager=True, help="Show the version.")
        ] = False,
    ) -> None:
        """Eyes and hands inside a running React Native app, for AI agents and people."""

    @root.command()
    def init(
        app: AppFolder = None,
        client: Annotated[
            list[str] | None,
            typer.Option(metavar="NAME", help="An AI client, such as cursor. Repeat it for more."),
        ] = None,
        yes: Annotated[bool, typer.Option("--yes", "-y", help="Never prompt.")] = False,
        dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the changes; write nothing.")] = False,
        remove: Annotated[bool, typer.Option("--remove", help="Undo the set-up.")] = False,
    ) -> None:
        """Set up the project in the current folder."""
        from rnmcp_cli.frontends.init import run_init

        raise typer.Exit(run_init(app, client or [], yes, dry_run, remove))

    @root.command()
    def serve(
        project: Annotated[
            Path | None, typer.Option(metavar="DIR", help="The project, if not the current folder.")
        ] = None,
    ) -> None:
        """Run the MCP server on stdio. An AI client starts this."""
        with _loading():
            from rnmcp_cli.frontends.mcp.stdio import run_serve

        run_serve(project)

    @root.command()
    def repl() -> None:
        """Open the interactive shell, or run the lines of piped input."""
        from rnmcp_cli.frontends.repl.start import run_repl

        raise typer.Exit(run_repl())

    @root.command()
    def call() -> None:
        """Run one command, in the shell's syntax: rnmcp call describe_ui"""
        # Listed here for --help; `_run_subcommand` runs it.

    @root.command()
    def doctor(app: AppFolder = None) -> None:
        """Check each link from Babel to the app, and name the fix."""
        from rnmcp_cli.frontends.doctor import run_doctor

        raise typer.Exit(run_doctor(app))

    @root.command()
    def headless(platform: Platform = "ios") -> None:
        """Run the project's app with no device, until stopped."""
        from rnmcp_cli.frontends.headless import run_headless

        raise typer.Exit(run_headless(platform))

    @root.command()
    def demo(platform: Platform = "ios") -> None:
        """Start the example app with no device, and open the shell on it."""
        from rnmcp_cli.frontends.repl.start import run_demo

        raise typer.Exit(run_demo(platform))

    @root.command()
    def test(
        paths: Annotated[list[Path], typer.Argument(metavar="PATH", help="Flow files, and folders of them.")],
        headless: Annotated[
            bool, typer.Option("--headless", help="Start a fresh app for each flow.")
        ] = False,
        reload: Annotated[
            bool, typer.Option("--reload", help="Reload the connected app for each flow.")
        ] = False,
        platform: Annotated[
            Literal["ios", "android"] | None,
            typer.Option(case_sensitive=False, help="The app's platform; with --headless, ios by default."),
        ] = None,
        app: Annotated[str | None, typer.Option(metavar="ID", help="Which connected app.")] = None,
        env: Annotated[
            list[str] | None, typer.Option("--env", "-e", metavar="NAME=VALUE", help="Set a variable.")
        ] = None,
        junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a JUnit report.")] = None,
        json: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a JSON report.")] = None,
        html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write an HTML report.")] = None,
        output: Annotated[Path | None, typer.Option(metavar="DIR", help="For failures' screenshots.")] = None,
    ) -> None:
        """Run YAML flows, on the connected app or with no device."""
        from rnmcp_cli.frontends.testing.run import Plan, run_test

        raise typer.Exit(
            run_test(Plan(paths, headless, reload, platform, app, env or [], junit, json, html, output))
        )

    return root
