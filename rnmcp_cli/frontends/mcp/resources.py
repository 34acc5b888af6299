"""Resources and their templates. Each is a page of the manual, or the reply of one command."""

from dataclasses import dataclass
from urllib.parse import unquote

import mcp_types as types
from mcp.server.apps import APP_MIME_TYPE
from mcp.shared.exceptions import MCPError

from rnmcp_cli.assets import DOCS
from rnmcp_cli.frontends.mcp import panel
from rnmcp_cli.frontends.mcp.tools import Context

_TEXT, _MARKDOWN = "text/plain", "text/markdown"
_GUIDES = {
    "rnmcp://guide/selectors": ("selectors", "How to name an element: refs, points and selectors"),
    "rnmcp://guide/flows": ("flows", "How to write, run and save YAML flows"),
}


@dataclass
class View:
    uri: str
    description: str
    command: str
    # The command's argument that the template's one variable fills.
    argument: str | None = None
    mime_type: str = _TEXT

    @property
    def name(self) -> str:
        return self.uri.split("/")[2]

    def arguments_in(self, uri: str) -> dict[str, str] | None:
        """The variable is all the rest. Stricter matching would refuse the `#email` that people type."""
        start = self.uri.partition("{")[0]
        if self.argument is None:
            return {} if uri == start else None
        value = unquote(uri.removeprefix(start)) if uri.startswith(start) else ""
        return {self.argument: value} if value else None


_SCREEN = View("rnmcp://screen", "What a person sees now, with refs", "describe_ui")
VIEWS = (
    View("rnmcp://state/{component}", "The state of a component or a store", "state", "target"),
    View(
        "rnmcp://component/{name}",
        "A component's source, props and usage",
        "describe_component",
        "name",
        _MARKDOWN,
    ),
    View("rnmcp://element/{ref}", "An element's props, style and source line", "inspect", "target"),
    View("rnmcp://query/{selector}", "The elements that match a selector", "query_selector", "selector"),
    View("rnmcp://network/{id}", "One request, with its headers and bodies", "network", "id"),
    View("rnmcp://logs/{level}", "Console output and errors of one level", "logs", "level"),
)


async def list_resources(
    context: Context, params: types.PaginatedRequestParams | None
) -> types.ListResourcesResult:
    listed = [
        *((uri, name, description, _MARKDOWN) for uri, (name, description) in _GUIDES.items()),
        (_SCREEN.uri, _SCREEN.name, _SCREEN.description, _TEXT),
        (panel.URI, "panel", "The panel that shows a screenshot or a preview", APP_MIME_TYPE),
    ]
    return types.ListResourcesResult(
        resources=[
            types.Resource(uri=uri, name=name, description=description, mime_type=mime_type)
            for uri, name, description, mime_type in listed
        ]
    )


async def list_templates(
    context: Context, params: types.PaginatedRequestParams | None
) -> types.ListResourceTemplatesResult:
    return types.ListResourceTemplatesResult(
        resource_templates=[
            types.ResourceTemplate(
                uri_template=view.uri, name=view.name, description=view.description, mime_type=view.mime_type
            )
            for view in VIEWS
        ]
    )


async def read_resource(
    context: Context, params: types.ReadResourceRequestParams
) -> types.ReadResourceResult:
    text, mime_type = await _read(context, params.uri)
    return types.ReadResourceResult(
        contents=[types.TextResourceContents(uri=params.uri, text=text, mime_type=mime_type)]
    )


async def _read(context: Context, uri: str) -> tuple[str, str]:
    if uri in _GUIDES:
        return (DOCS / f"{_GUIDES[uri][0]}.md").read_text(encoding="utf-8"), _MARKDOWN
    if uri == panel.URI:
        return panel.page(), APP_MIME_TYPE
    for view in (_SCREEN, *VIEWS):
        if (arguments := view.arguments_in(uri)) is None:
            continue
        reply = await context.lifespan_context.dispatch(view.command, arguments)
        if reply.exit_code:
            # The protocol's not-found error. Its message says whether the name or the app is missing.
            raise MCPError(types.INVALID_PARAMS, reply.text, {"uri": uri})
        return reply.text, view.mime_type
    known = ", ".join([*_GUIDES, _SCREEN.uri, *(view.uri for view in VIEWS)])
    message = f"Unknown resource. The resources: {known}"
    raise MCPError(types.INVALID_PARAMS, message, {"uri": uri})
