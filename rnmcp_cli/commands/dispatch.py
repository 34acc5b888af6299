"""Where every front end ends: check the arguments, run the command, and make its reply safe to show."""

from dataclasses import dataclass, field

from rnmcp_cli.commands.budget import MAX_REPLY_TOKENS, fit, most_tokens
from rnmcp_cli.commands.history.recording import recorded
from rnmcp_cli.commands.registry import APP_PARAMETER, find_command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import printable


@dataclass(frozen=True)
class Reply:
    # Within the budget, with no control character but the line end, and no half of an emoji.
    text: str
    # 0 done, 1 the command failed, 2 wrong usage.
    exit_code: int = 0
    result: Result | None = None
    # Things to know that are not the command's answer. They are also the last lines of `text`.
    notices: list[str] = field(default_factory=list)

    def data(self) -> Json:
        answer = self.result.data() if self.result else {"error": self.text}
        return {"ok": self.exit_code == 0, **answer, **({"notices": self.notices} if self.notices else {})}


async def run_command(session: Session, name: str, arguments: Json) -> Result:
    """Raises RnmcpError. For callers that build on a result; a front end shows `dispatch`'s reply."""
    command = find_command(name)
    checked = command.check(arguments)
    if choice := checked.pop(APP_PARAMETER.name, None):
        await session.choose(choice)
    return await recorded(session, name, checked, lambda: command.run(session, **checked))


async def dispatch(session: Session, name: str, arguments: Json) -> Reply:
    result = None
    try:
        result = await run_command(session, name, arguments)
        text, exit_code = result.text(), int(result.has_failed())
    except RnmcpError as error:
        text, exit_code = str(error), error.exit_code
    except Exception as error:  # A server or shell must outlive a fault in one command.
        text, exit_code = f"{name} failed inside rnmcp: {error!r:.500}", 1
        text = session.secrets.mask(text)
    notices = [printable(f"note: {notice}") for notice in session.take_notices()]
    room = MAX_REPLY_TOKENS - sum(map(most_tokens, notices))
    shown = fit(printable(text), (result or Result).how_to_narrow, room)
    return Reply("\n".join([shown, *notices]), exit_code, result, notices)
