"""HTML pages from templates, in which text from the app stays text."""

import base64

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rnmcp_cli.assets import TEMPLATES
from rnmcp_cli.screen.quoting import printable


def render_page(template: str, /, **values: object) -> str:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["base64"] = lambda png: base64.b64encode(png).decode()
    return printable(environment.get_template(template).render(values))
