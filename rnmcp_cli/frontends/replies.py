"""Replies that no command made, and replies for the front ends that can only print."""

import sys

from rnmcp_cli.commands.dispatch import Reply
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.screen.quoting import printable


def refusal(error: RnmcpError) -> Reply:
    """For a failure on the way to `dispatch`."""
    return Reply(printable(str(error)), error.exit_code)


def save_images(reply: Reply) -> list[str]:
    """Each goes to a new temporary file that only this user can read."""
    paths = []
    for image in reply.result.images() if reply.result else ():
        import tempfile

        try:
            with tempfile.NamedTemporaryFile(prefix="rnmcp-", suffix=".png", delete=False) as file:
                file.write(image)
        except OSError as error:
            raise RnmcpError(f"Cannot save the image: {error}. TMPDIR picks another folder.") from error
        paths.append(file.name)
    return paths


def text_with_images(reply: Reply) -> str:
    return "\n".join([reply.text, *(f"image: {path}" for path in save_images(reply))])


def print_reply(reply: Reply, error_prefix: str = "") -> None:
    """A command's answer goes to stdout, even that of a failed check. An error goes to stderr."""
    if reply.exit_code and reply.result is None:
        print(error_prefix + reply.text, file=sys.stderr, flush=True)
    else:
        print(text_with_images(reply), flush=True)
