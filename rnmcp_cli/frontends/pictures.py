"""A reply's images as files, for the front ends that can only print."""

from rnmcp_cli.commands.dispatch import Reply
from rnmcp_cli.errors import RnmcpError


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
