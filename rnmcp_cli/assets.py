"""Where the JavaScript and the templates are: inside the package in a wheel, beside it in a clone."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "runtime-js").is_dir() else _PACKAGE.parent

RUNTIME_JS = _ROOT / "runtime-js"
TEMPLATES = _ROOT / "templates"
# In a wheel, only the pages that are MCP resources.
DOCS = _ROOT / "docs"
