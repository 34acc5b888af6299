"""One call of `device`, as its action gets it."""

from dataclasses import dataclass

from rnmcp_cli.commands.native.device_choice import app_id_on, only_app_id, own_app_ids
from rnmcp_cli.commands.session import Session
from rnmcp_cli.devices.device import Device
from rnmcp_cli.link.app import App


@dataclass(frozen=True)
class Order:
    session: Session
    device: Device
    app: App | None
    action: str
    value: str
    app_id: str | None
    to: str | None

    async def named_app(self) -> str:
        return await app_id_on(self.session, self.device, self.app, self.app_id)

    async def app_if_known(self) -> str | None:
        return await (self.named_app() if self.app_id else only_app_id(self.session, self.device, self.app))

    async def is_own(self, app_id: str) -> bool:
        return app_id in (await own_app_ids(self.session, self.device, self.app))[0]

    def done(self, did: str) -> str:
        caveat = self.device.caveats.get(self.action)
        return f"{did} ({caveat})" if caveat else did
