"""Prompts for the common jobs. Their texts are in templates/prompts."""

from typing import NamedTuple

import mcp_types as types
from mcp.shared.exceptions import MCPError

from rnmcp_cli.assets import TEMPLATES
from rnmcp_cli.frontends.mcp.tools import Context


class _Prompt(NamedTuple):
    description: str
    argument: str
    argument_help: str
    # What stands in the text where the argument is left out.
    default: str


_PROMPTS = {
    "debug_screen": _Prompt(
        "Find out why the current screen is wrong, and fix it",
        "problem",
        "What is wrong",
        "not stated, so look for errors, failed requests and missing content",
    ),
    "find_wasted_renders": _Prompt(
        "Profile an interaction, fix the wasted renders, and prove the gain",
        "interaction",
        "What to do in the app while it is profiled",
        "the main interaction of the current screen",
    ),
    "test_error_states": _Prompt(
        "Check how a screen copes with failing, slow and empty responses",
        "component",
        "The screen to test",
        "the current screen",
    ),
}


async def list_prompts(
    context: Context, params: types.PaginatedRequestParams | None
) -> types.ListPromptsResult:
    return types.ListPromptsResult(
        prompts=[
            types.Prompt(
                name=name,
                description=prompt.description,
                arguments=[
                    types.PromptArgument(
                        name=prompt.argument, description=prompt.argument_help, required=False
                    )
                ],
            )
            for name, prompt in _PROMPTS.items()
        ]
    )


async def get_prompt(context: Context, params: types.GetPromptRequestParams) -> types.GetPromptResult:
    from rnmcp_cli.screen.quoting import printable

    prompt, given = _PROMPTS.get(params.name), params.arguments or {}
    if prompt is None:
        raise MCPError(types.INVALID_PARAMS, f"Unknown prompt. The prompts: {', '.join(_PROMPTS)}.")
    if given.keys() - {prompt.argument}:
        raise MCPError(types.INVALID_PARAMS, f"{params.name} takes one argument: {prompt.argument}.")
    template = (TEMPLATES / "prompts" / f"{params.name}.md").read_text(encoding="utf-8")
    text = printable(template.replace(f"{{{prompt.argument}}}", given.get(prompt.argument) or prompt.default))
    message = types.PromptMessage(role="user", content=types.TextContent(type="text", text=text))
    return types.GetPromptResult(description=prompt.description, messages=[message])
