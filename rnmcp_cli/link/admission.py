"""Who may talk to the hub, decided from the HTTP request alone."""

import ipaddress
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus

from rnmcp_cli.link import protocol
from rnmcp_cli.link.credentials import is_proof


@dataclass(frozen=True)
class Refusal:
    status: HTTPStatus
    message: str
    # Set where an app of the user's was turned away for a cause that they can mend.
    mendable: str = ""


def is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback


def refusal_for(path: str, headers: Mapping[str, str], peer: str, secret: bytes) -> Refusal | None:
    """`headers` has lower-case names."""
    version = headers.get(protocol.VERSION_HEADER.lower())
    # React Native sends the target's own address as Origin. A page cannot do that, nor set our header.
    own_origin = f"http://{headers.get('host')}" if path == protocol.APP_PATH else None
    if version is None or headers.get("origin") not in (None, own_origin):
        return Refusal(HTTPStatus.FORBIDDEN, "This is the rnmcp hub. It does not serve web pages.")
    if path not in (protocol.APP_PATH, protocol.CONTROL_PATH):
        return Refusal(HTTPStatus.NOT_FOUND, "No such path.")
    if path == protocol.CONTROL_PATH and not is_loopback(peer):
        return Refusal(HTTPStatus.FORBIDDEN, "Only apps may connect over the network.")
    is_app = path == protocol.APP_PATH
    if version != str(protocol.VERSION):
        return Refusal(HTTPStatus.UPGRADE_REQUIRED, "Another protocol version.", "protocol" if is_app else "")
    token, project = headers.get(protocol.TOKEN_HEADER.lower()), headers.get(protocol.PROJECT_HEADER.lower())
    if is_app and not is_proof(token, secret, "app", project):
        return Refusal(HTTPStatus.FORBIDDEN, "Not paired.", "pairing")
    return None
