"""`set_state`."""

import json
from typing import Annotated

from rnmcp_cli.commands.acting.effects import begin_action, finish_action
from rnmcp_cli.commands.registry import command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import RnmcpError, UsageError, did_you_mean
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import name_or_quote, one_line
from rnmcp_cli.screen.targets import parse_target
from rnmcp_cli.screen.values import names_in, no_such_path, parse_path


@command(
    'set_state LoginScreen --name error --value "Try again"',
    """set_state useSession --name user --value '{"name": "Test"}'""",
    """set_state store --name dispatch --value '{"type": "cart/clear"}'""",
)
async def set_state(
    session: Session,
    target: str,
    name: Annotated[str, "variable or path; Redux: dispatch"],
    value: Annotated[object, "JSON or text"],
) -> Result:
    """Change a state hook, class state or store to reach a case quickly; reports the effects.

    `name` may go inside a value, as in `form.email`; the rest is copied. Text is read as JSON, except where
    the state holds a string now: there only `null` and a string in double quotes are. For a query cache
    `name` is the query as `state` lists it, and for AsyncStorage the key, which `null` removes.
    """
    steps = parse_path(name)
    path = names_in(steps)
    if not path or path != steps:
        raise UsageError("name must be a variable, or a path such as form.email.")
    if isinstance(value, str) and session.secrets.hides_path(path):
        session.secrets.learn(path[-1], value)
    parsed, text = read_value(value)
    action = await begin_action(
        session,
        "setState",
        parse_target(target),
        lambda answer: _refusal(answer, path, session),
        name=target.strip(),
        path=path,
        value=parsed,
        text=text,
    )
    return await finish_action(action, f"set {name_or_quote(action.answer['owner'])}.{one_line(name, 100)}")


def read_value(value: object) -> tuple[object, str | None]:
    """The value as JSON, and the text that is meant instead if it is to stand for a string."""
    if not isinstance(value, str):
        return value, None
    try:
        parsed = json.loads(value, parse_constant=str)
    except (ValueError, RecursionError) as error:
        if value.lstrip().startswith(("{", "[")):
            raise UsageError(
                f"value is not valid JSON: {error}. To mean text, put it in double quotes."
            ) from error
        return value, None
    return parsed, None if parsed is None or isinstance(parsed, str) else value


def _refusal(answer: Json, path: list[str], session: Session) -> RnmcpError | None:
    owner = name_or_quote(answer.get("owner", ""))
    match answer["obstacle"]:
        case "redux":
            return RnmcpError(f"{owner} is a Redux store: pass name dispatch, and an action as the value.")
        case "no such path":
            return no_such_path(answer, path, session.secrets, "The state")
        case "not settable" if answer.get("hook"):
            return RnmcpError(
                f"{owner}.{name_or_quote(path[0])} comes from {name_or_quote(answer['hook'])}, and is "
                "read afresh at each render. Set the store or state behind it; `state` lists them."
            )
        case "not settable":
            names = ", ".join(map(name_or_quote, answer["names"][:30])) or "nothing"
            hint = did_you_mean(path[0], answer["names"])
            return RnmcpError(f"{owner} has no state {name_or_quote(path[0])}.{hint} It has: {names}.")
    return None
