from pathlib import Path

from rnmcp_cli.frontends.reference import reference_page

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"


def test_the_reference_page_is_what_the_registry_says():
    assert PAGE.read_text(encoding="utf-8") == reference_page(), "Run: python3 dev.py reference"
