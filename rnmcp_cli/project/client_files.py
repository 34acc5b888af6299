"""rnmcp's entry in a client's config file, JSON or TOML. Every other byte of the file stays."""

import codecs
import json
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from rnmcp_cli.project.entries import Entry
from rnmcp_cli.project.jsonc import JsonDocument
from rnmcp_cli.project.splicing import NotUnderstood, decoded, line_at, line_end

SERVER_NAME = "rnmcp"


class Format(Protocol):
    def read(self, source: bytes) -> Entry | None: ...

    def write(self, source: bytes, entry: Entry) -> bytes: ...

    def remove(self, source: bytes) -> bytes | None:
        """None if nothing else is left in the file."""

    def sample(self, entry: Entry) -> str: ...


def format_of(file: Path, servers_key: str) -> Format:
    return _Toml(servers_key) if file.suffix == ".toml" else _Json(servers_key)


def is_plain_json(source: bytes) -> bool:
    try:
        json.loads(source)
    except ValueError:
        return False
    return True


def _as_entry(value: object, source: bytes) -> Entry | None:
    if value is None or isinstance(value, dict):
        return value
    line = line_at(source, max(source.find(SERVER_NAME.encode()), 0))
    raise NotUnderstood(f'"{SERVER_NAME}" should hold the fields of a server', line)


class _Json:
    def __init__(self, servers_key: str) -> None:
        self._keys = [servers_key, SERVER_NAME]

    def read(self, source: bytes) -> Entry | None:
        return _as_entry(JsonDocument.starting_from(source).get(self._keys), source)

    def write(self, source: bytes, entry: Entry) -> bytes:
        document = JsonDocument.starting_from(source)
        if document.get(self._keys) is None:
            return document.with_value(self._keys, entry).source
        for name, value in entry.items():
            document = document.with_value([*self._keys, name], value)
        return document.source

    def remove(self, source: bytes) -> bytes | None:
        document = JsonDocument.starting_from(source).without(self._keys)
        if document.is_empty(self._keys[:1]):
            document = document.without(self._keys[:1])
        return None if document.source.strip() == b"{}" else document.source

    def sample(self, entry: Entry) -> str:
        return f'"{self._keys[0]}": {{\n  "{SERVER_NAME}": {json.dumps(entry, ensure_ascii=False)}\n}}'


class _Toml:
    def __init__(self, servers_key: str) -> None:
        self._key = servers_key

    def read(self, source: bytes) -> Entry | None:
        servers = self._load(source).get(self._key, {})
        if not isinstance(servers, dict):
            raise NotUnderstood(f"{self._key} should be a table", self._line_of_servers(source))
        return _as_entry(servers.get(SERVER_NAME), source)

    def write(self, source: bytes, entry: Entry) -> bytes:
        present = self.read(source)
        if present is None:
            # At the end: tomlkit would put the table between a comment and the table that it is about.
            table = ("\n" if source.strip() else "") + self.sample(entry) + "\n"
            with suppress(NotUnderstood):
                return self._checked(source, source + table.encode().replace(b"\n", line_end(source)), entry)
        document = self._document(source)
        if present is None:
            document[self._key][SERVER_NAME] = _inline(entry)
        else:
            for name, value in entry.items():
                if present.get(name) != value:
                    document[self._key][SERVER_NAME][name] = _inline(value)
        return self._checked(source, self._printed(document, source), entry)

    def remove(self, source: bytes) -> bytes | None:
        # Key by key, then the heading: tomlkit counts the comments that follow a table as part of it.
        document = self._document(source)
        for name in self.read(source) or ():
            del document[self._key][SERVER_NAME][name]
        heading = rf"(\r?\n|^)\[{self._key}\.{SERVER_NAME}\][ \t]*\r?\n".encode()
        result = re.sub(heading, self._gap, self._printed(document, source))
        if self.read(result) is not None:
            del document[self._key][SERVER_NAME]
            result = self._printed(document, source)
        return self._checked(source, result, None) if result.strip() else None

    def sample(self, entry: Entry) -> str:
        import tomlkit

        fields = tomlkit.dumps({name: _inline(value) for name, value in entry.items()})
        return f"[{self._key}.{SERVER_NAME}]\n{fields.rstrip()}"

    @staticmethod
    def _gap(heading: re.Match[bytes]) -> bytes:
        """The line end before the heading goes with it, unless the line above needs it."""
        before, after = heading.string[: heading.start()], heading.string[heading.end() :]
        return heading[1] if after and not before.endswith(b"\n") else b""

    def _checked(self, source: bytes, result: bytes, entry: Entry | None) -> bytes:
        if self.read(result) != entry or self._rest(result) != self._rest(source):
            raise NotUnderstood(
                "the servers are written in a way that rnmcp cannot edit", self._line_of_servers(source)
            )
        return result

    def _rest(self, source: bytes) -> str:
        """As text, because a TOML `nan` differs from itself."""
        settings = self._load(source)
        settings.setdefault(self._key, {}).pop(SERVER_NAME, None)
        return json.dumps(settings, sort_keys=True, default=str)

    def _line_of_servers(self, source: bytes) -> int:
        return line_at(source, max(source.find(self._key.encode()), 0))

    @staticmethod
    def _load(source: bytes) -> dict[str, Any]:
        try:
            return tomllib.loads(decoded(source.removeprefix(codecs.BOM_UTF8)))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            problem, _, place = str(error).partition(" (at ")
            line = (
                int(found[1])
                if (found := re.match(r"line (\d+)", place))
                else line_at(source, len(source.rstrip()))
            )
            raise NotUnderstood(f"this is not valid TOML ({problem})", line) from error

    @staticmethod
    def _document(source: bytes) -> Any:
        import tomlkit

        return tomlkit.parse(source.decode("utf-8-sig"))

    @staticmethod
    def _printed(document: Any, source: bytes) -> bytes:
        text: bytes = document.as_string().encode()
        if b"\n" not in source.replace(b"\r\n", b""):
            text = re.sub(rb"\r?\n", line_end(source), text)
        return (codecs.BOM_UTF8 if source.startswith(codecs.BOM_UTF8) else b"") + text


def _inline(value: object) -> object:
    import tomlkit

    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({name: _inline(inner) for name, inner in value.items()})
    return table
