"""One connected app, as commands see it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from rnmcp_cli.link.client import CALL_SECONDS, HubClient
from rnmcp_cli.link.credentials import project_folder_of
from rnmcp_cli.link.protocol import AppInfo

LearnSecret = Callable[[str, str], None]


class App:
    """Lasts for one run of the app's JavaScript: a reload makes another."""

    def __init__(self, hub: HubClient, info: AppInfo, learn_secret: LearnSecret) -> None:
        self.info = info
        self._hub = hub
        self._learn_secret = learn_secret
        self._secrets_seen = 0

    @property
    def folder(self) -> Path | None:
        """Where the app's source is, which need not be the caller's own project."""
        return project_folder_of(self._hub.home, self.info.project)

    async def call(self, method: str, /, *, seconds: float = CALL_SECONDS, **params: object) -> Any:
        """Calls a method of runtime-js/app/methods.js. A parameter that is None is left out."""
        given = {name: value for name, value in params.items() if value is not None}
        answer = await self._hub.call(
            self.info, method, {**given, "secretsSeen": self._secrets_seen}, seconds
        )
        for number, key, value in answer.get("secrets", ()):
            self._learn_secret(key, value)
            self._secrets_seen = max(self._secrets_seen, number)
        return answer.get("result")
