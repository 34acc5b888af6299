"""One request or WebSocket of the app, and one frame of a socket, masked."""

import re
from dataclasses import dataclass

from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import count_of, one_line
from rnmcp_cli.screen.secrets import Secrets

SOCKET = "WS"
_ORIGIN = re.compile(r"\w+://[^/?#]*")
_MOCK_LABELS = {
    "mocked": "mocked",
    "failed": "mocked",
    "patched": "mocked: patched",
    "delayed": "mocked: delayed",
    "unpatched": "mock not applied: its patch does not fit this body",
}


@dataclass
class Request:
    id: int
    method: str
    url: str
    # "pending", "open" (a stream or a socket), "done", "failed", "timeout" or "aborted".
    state: str
    status: int | None
    pending: bool
    mocked: bool
    # What a rule did: "mocked", "failed", "patched", "delayed" or "unpatched".
    mock: str | None
    background: bool
    error: str
    # In seconds since 1970.
    time: float
    ms: int | None
    size: int | None
    frames: int

    @classmethod
    def of(cls, summary: Json, secrets: Secrets) -> "Request":
        return cls(
            summary["id"],
            one_line(summary["method"], 20),
            secrets.mask(summary["url"]),
            summary["state"],
            summary.get("status"),
            summary["state"] == "pending",
            "mock" in summary,
            summary.get("mock"),
            summary["background"],
            secrets.mask(summary.get("error", "")),
            summary["time"] / 1000,
            summary.get("ms"),
            summary.get("size"),
            summary.get("frames", 0),
        )

    @property
    def origin(self) -> str:
        found = _ORIGIN.match(self.url)
        return found[0] if found else ""

    def line(self, with_origin: bool = False, limit: int = 120) -> str:
        """Such as `POST /login → 500 (mocked)`."""
        place = self.url if with_origin else self.url.removeprefix(self.origin) or "/"
        label = f" ({_MOCK_LABELS[self.mock]})" if self.mock else ""
        return f"{self.method} {one_line(place, limit)} → {self._outcome()}{label}"

    def numbered_line(self, with_origin: bool = False, limit: int = 120) -> str:
        """Such as `#3 POST /login → 200  84 ms, 112 B`."""
        return f"#{self.id} {self.line(with_origin, limit)}  {self._measures()}".rstrip()

    def _measures(self) -> str:
        if self.method == SOCKET:
            return count_of(self.frames, "frame")
        parts = [f"{self.ms:,} ms" if self.ms is not None else "", size_text(self.size) if self.size else ""]
        return ", ".join(filter(None, parts))

    def _outcome(self) -> str:
        why = one_line(self.error, 120)
        if self.state == "failed":
            return "failed" if self.mock == "failed" or not why else f"failed: {why}"
        if self.method == SOCKET:
            return {"pending": "connecting", "open": "open"}.get(self.state, f"closed {why}".rstrip())
        words = {"done": "", "open": "streaming", "timeout": "timed out"}
        return " ".join(filter(None, [str(self.status or ""), words.get(self.state, self.state)]))


@dataclass
class SocketFrame:
    sent: bool
    time: float
    # None for a binary frame.
    text: str | None
    size: int

    def line(self, limit: int = 300) -> str:
        shown = "binary" if self.text is None else one_line(self.text, limit)
        is_whole = self.text is not None and len(self.text) < limit
        return f"{'sent' if self.sent else 'got'} {shown}{'' if is_whole else f' ({size_text(self.size)})'}"


def size_text(size: int) -> str:
    if size < 1_000:
        return f"{size} B"
    return f"{size / 1e3:.1f} kB" if size < 1e6 else f"{size / 1e6:.1f} MB"
