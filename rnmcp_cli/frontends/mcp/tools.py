"""Each command of the registry as an MCP tool."""

import base64
from contextlib import suppress
from typing import TYPE_CHECKING

import mcp_types as types
from mcp.server.apps import client_supports_apps
from mcp.server.context import ServerRequestContext

from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.frontends.mcp import panel
from rnmcp_cli.frontends.mcp.backend import Backend

if TYPE_CHECKING:
    from rnmcp_cli.commands.registry import Command

Context = ServerRequestContext[Backend]


async def list_tools(context: Context, params: types.PaginatedRequestParams | None) -> types.ListToolsResult:
    from rnmcp_cli.commands.registry import all_commands

    return types.ListToolsResult(tools=[_tool_for(command) for command in all_commands()])


async def call_tool(context: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
    """Sends no structured copy: some clients would show the model that instead of the text."""
    backend, session = context.lifespan_context, None
    if params.name in panel.TOOLS and client_supports_apps(context):
        # The command reports bad settings.
        with suppress(RnmcpError):
            session = await backend.session()
            session.has_panel = True
    reply = await backend.dispatch(params.name, params.arguments or {})
    shown = session and await panel.content_for(session, reply.result)
    content: list[types.ContentBlock] = [types.TextContent(type="text", text=reply.text)]
    content += [
        types.ImageContent(type="image", data=base64.b64encode(image).decode(), mime_type="image/png")
        for image in (reply.result.images() if reply.result else ())
    ]
    meta = {panel.META_KEY: shown} if shown else None
    return types.CallToolResult(content=content, is_error=reply.exit_code != 0, _meta=meta)


def _tool_for(command: "Command") -> types.Tool:
    # The protocol reads destructiveHint only of a tool that is not read-only.
    hints = (
        types.ToolAnnotations(read_only_hint=True)
        if command.read_only
        else types.ToolAnnotations(destructive_hint=command.destructive)
    )
    return types.Tool(
        name=command.name,
        description=command.summary,
        input_schema=command.json_schema(),
        annotations=hints,
        _meta={"ui": {"resourceUri": panel.URI}} if command.name in panel.TOOLS else None,
    )
