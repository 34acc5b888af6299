"""The shell in a terminal: the prompt, the toolbar and Ctrl-C."""

import asyncio
import contextlib
import signal
from collections.abc import Iterator, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.styles import Style
from rich.console import Console
from rich.text import Text

from rnmcp_cli import __version__
from rnmcp_cli.commands.dispatch import Reply
from rnmcp_cli.commands.session import Session
from rnmcp_cli.frontends.presence import in_background, stay_connected
from rnmcp_cli.frontends.repl.colours import LineLexer, styled_reply
from rnmcp_cli.frontends.repl.completion import LiveCompleter
from rnmcp_cli.frontends.repl.history import MaskedHistory
from rnmcp_cli.frontends.repl.lines import Leave, run_line
from rnmcp_cli.frontends.replies import text_with_images
from rnmcp_cli.screen.quoting import one_line


class Terminal:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._console = Console(highlight=False, soft_wrap=True)
        self._history = MaskedHistory(session.settings.home / "history")
        self._completer = LiveCompleter(session)
        self._hub_problem = "connecting"
        self._running: asyncio.Task[int] | None = None
        self._prompt = PromptSession[str](
            [("bold", "rnmcp> ")],
            history=self._history,
            auto_suggest=AutoSuggestFromHistory(),
            completer=self._completer,
            lexer=LineLexer(),
            bottom_toolbar=self._toolbar,
            style=Style.from_dict({"bottom-toolbar": "noreverse"}),
            enable_suspend=True,
        )

    async def run(self, suggestions: Sequence[str]) -> None:
        hint = "`help` lists the commands, Tab completes, Ctrl-D leaves."
        self._console.print(Text.assemble((f"rnmcp {__version__}", "bold"), "  ", (hint, "dim")))
        for suggestion in suggestions:
            self._console.print(Text.assemble(("  try: ", "dim"), suggestion))
        async with (
            in_background(stay_connected(self._session, self._connection_changed)),
            in_background(self._completer.keep_fresh()),
        ):
            with self._interrupts_ending_commands(), contextlib.suppress(EOFError, Leave):
                while True:
                    await self._read_and_run()

    async def _read_and_run(self) -> None:
        self._completer.mark_stale()
        try:
            typed = await self._prompt.prompt_async(handle_sigint=False)
        except KeyboardInterrupt:
            return
        # Several lines come from a paste.
        for line in filter(str.strip, typed.split("\n")):
            running = self._running = asyncio.create_task(run_line(self._session, line, self._show))
            await asyncio.wait([running])
            self._history.keep(line, self._session.secrets, not running.cancelled() and running.result() == 0)
            if running.cancelled():
                self._console.print(Text("\nstopped; nothing is undone", "dim"))
                return

    @contextlib.contextmanager
    def _interrupts_ending_commands(self) -> Iterator[None]:
        loop = asyncio.get_running_loop()

        def interrupt(number: int, frame: object) -> None:
            if self._running:
                loop.call_soon_threadsafe(self._running.cancel)

        earlier = signal.signal(signal.SIGINT, interrupt)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, earlier)

    def _show(self, reply: Reply) -> None:
        self._console.print(styled_reply(text_with_images(reply), is_error=reply.exit_code != 0))

    def _connection_changed(self, hub_problem: str) -> None:
        self._hub_problem = hub_problem
        self._completer.mark_stale()
        self._prompt.app.invalidate()

    def _toolbar(self) -> StyleAndTextTuples:
        apps = self._session.connected()
        if self._hub_problem:
            colour, text = "ansired", self._hub_problem
        elif not apps:
            colour, text = "ansiyellow", f"no app on port {self._session.settings.port}; `status` says why"
        elif len(apps) > 1:
            colour, text = "ansiyellow", f"choose with --app: {', '.join(app.id for app in apps)}"
        else:
            colour, text = "ansigreen", f"connected: {self._session.describe(apps[0])}"
        return [(colour, "● "), ("", one_line(text, 300))]
