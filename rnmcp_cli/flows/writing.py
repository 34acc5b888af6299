"""A flow as the YAML that a person would have written."""

import re

import yaml

from rnmcp_cli.link.protocol import Json

_PLAIN = re.compile(r"[^\W\d][\w ./@-]*")
_ONE_LINE_CHARS = 90


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: object) -> bool:
        return True


class _OneLine(dict[str, object]):
    pass


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    # PyYAML puts quotes of its own where a style cannot hold the text.
    style = None if _PLAIN.fullmatch(text) else "|" if "\n" in text else "'" if '"' in text else '"'
    if re.search("[\x85\u2028\u2029]", text):
        style = '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(
    _OneLine, lambda dumper, data: dumper.represent_mapping("tag:yaml.org,2002:map", data, True)
)


def flow_text(flow: Json, notes: list[str]) -> str:
    folded = {key: [*map(_folded, part)] if isinstance(part, list) else part for key, part in flow.items()}
    text = yaml.dump(folded, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=2**31)
    return "".join(f"# {note}\n" for note in notes) + text


def _folded(step: Json) -> Json:
    [(name, arguments)] = step.items()
    is_short = (
        isinstance(arguments, dict)
        and len(shown := repr(arguments)) <= _ONE_LINE_CHARS
        and "\\n" not in shown
    )
    return {name: _OneLine(arguments)} if is_short else step
