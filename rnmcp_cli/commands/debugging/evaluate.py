"""`evaluate`: JavaScript in the app."""

import re
from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from rnmcp_cli.commands.debugging.log_entries import message_of, stack_lines
from rnmcp_cli.commands.debugging.logs import METRO_SECONDS, lines_since
from rnmcp_cli.commands.freshness import catch_up
from rnmcp_cli.commands.parameters import Between
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.link.client import CALL_SECONDS
from rnmcp_cli.screen import values
from rnmcp_cli.screen.quoting import one_line
from rnmcp_cli.source.symbolicate import Running, symbolicate

MAX_CODE_CHARS = 1_000_000
_MAX_LOGGED = 10


@dataclass
class Evaluated(Result):
    how_to_narrow: ClassVar[str] = "choose a part with `path`"

    # A preview, as screen/values.py describes it.
    value: values.Preview = None
    # What the code threw, with the frames that lie in the app's files.
    error: str | None = None
    logged: list[str] = field(default_factory=list)

    def text(self) -> str:
        lines = [self.error or values.block(self.value)]
        if values.is_cut(self.value):
            lines.append("`path` opens a part, such as rows[100:120]; the code runs again.")
        return "\n".join([*lines, *self.logged])

    def has_failed(self) -> bool:
        return self.error is not None


@command(
    """evaluate "require('src/session').useSession.getState()" --path user""",
    """evaluate "const reply = await fetch('https://api.example.com/users'); reply.status\"""",
    destructive=True,
)
async def evaluate(
    session: Session,
    code: str,
    path: Annotated[str | None, "part of the result"] = None,
    timeout_ms: Annotated[int, Between(1, 600_000)] = 10_000,
    webview: Annotated[str | None, "run in this WebView's page"] = None,
) -> Evaluated:
    """Run JavaScript in the app and return its last expression. Has await and require('package or path').

    `require` takes a package's name or the end of a file's path, and reaches whatever is in the bundle.
    Variables end with the call; keep a value on `globalThis`. The code does not pass through Babel, so the
    engine's own syntax applies. What the app logs meanwhile is shown under the result.
    """
    from rnmcp_cli.source.snippets import Snippet

    if not code.strip() or len(code) > MAX_CODE_CHARS:
        raise UsageError(
            f"code must be JavaScript of 1 to {MAX_CODE_CHARS:,} characters, such as Date.now()."
        )
    steps, snippet, secrets = values.parse_path(path or ""), Snippet(code), session.secrets
    if webview is not None:
        from rnmcp_cli.commands.native.webviews import evaluate_in_page

        answer = await evaluate_in_page(session, webview, snippet, steps, timeout_ms)
        if "thrown" in answer:
            return Evaluated(error=f"threw {one_line(secrets.mask(answer['thrown']))}")
        return Evaluated(values.masked_at(answer, steps, secrets, "The result"))
    await catch_up(session)
    app = await session.app()
    answer = await app.call(
        "evaluate",
        seconds=CALL_SECONDS + timeout_ms / 1000,
        body=snippet.function_body(),
        path=steps,
        ms=timeout_ms,
    )
    if "unreadable" in answer:
        # Hermes counts lines and columns in the wrapped code.
        fault = one_line(secrets.mask(re.sub(r"\d+:\d+:", "", answer["unreadable"], count=1)), 300)
        place = snippet.error_place()
        advice = snippet.advice(answer["isHermes"]) or (f"Look at {place}." if place else "")
        raise RnmcpError(f"The code did not run. {advice} The engine says: {fault}".replace("  ", " ", 1))
    if answer.get("isPending"):
        raise RnmcpError(
            f"The code is still waiting after {timeout_ms:,} ms, and goes on. Raise `timeout_ms`."
        )
    if trap := snippet.trap(answer["flaws"]):
        session.notify(trap)
    since, until = answer["span"]
    logged = await lines_since(session, since, until, _MAX_LOGGED) if answer["hasLogged"] else []
    if "thrown" not in answer:
        return Evaluated(values.masked_at(answer, steps, secrets, "The result"), logged=logged)
    [stack] = await symbolicate(
        [(Running(app.info.run, answer["edits"]), answer["frames"])], app.folder, METRO_SECONDS
    )
    message = one_line(message_of([answer["thrown"]], secrets))
    return Evaluated(error="\n".join([f"threw {message}", *stack_lines(stack)]), logged=logged)
