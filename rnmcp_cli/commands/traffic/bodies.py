"""Masking the headers, bodies and frames that runtime-js/app/record/requests.js keeps."""

import base64
import json
from contextlib import suppress

from rnmcp_cli.commands.traffic.requests import SocketFrame
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.secrets import MASK, Secrets


def masked_pairs(pairs: dict[str, object] | list[list[str]], secrets: Secrets) -> list[tuple[str, str]]:
    """Headers, or the fields of a form."""
    items = pairs.items() if isinstance(pairs, dict) else pairs
    return [(name, secrets.mask_named(name, str(value))) for name, value in items]


def raw_text(body: Json) -> str | None:
    """None for a body that is not kept as text."""
    return base64.b64decode(body["base64"]).decode(errors="replace") if "base64" in body else body.get("text")


def masked_text(body: Json, secrets: Secrets) -> str | None:
    if (text := raw_text(body)) is None:
        return None
    if secrets.enabled:
        # A secret's name may stand over a whole object or list, which no search of the text would see.
        with suppress(ValueError, RecursionError):
            data = json.loads(text)
            if (safe := _masked_data(data, secrets, False)) != data:
                text = json.dumps(safe, ensure_ascii=False, separators=(",", ":"))
    return secrets.mask(text, was_cut=body.get("isCut", False))


def _masked_data(data: object, secrets: Secrets, is_secret: bool) -> object:
    if isinstance(data, dict):
        return {
            key: _masked_data(value, secrets, is_secret or secrets.hides(key)) for key, value in data.items()
        }
    if isinstance(data, list):
        return [_masked_data(item, secrets, is_secret) for item in data]
    return MASK if is_secret and data != "" and not isinstance(data, bool | None) else data


def frame_of(raw: Json, secrets: Secrets) -> SocketFrame:
    body = raw.get("body", {"text": ""})
    return SocketFrame(raw["isSent"], raw["time"] / 1000, masked_text(body, secrets), body.get("size", 0))
