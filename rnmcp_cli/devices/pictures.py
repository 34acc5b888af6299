"""Reading and writing PNG data."""

import io

from PIL import Image

from rnmcp_cli.errors import RnmcpError

# Over twice an 8K display.
MAX_PIXELS = 80_000_000


def open_picture(data: bytes, called: str) -> Image.Image:
    try:
        picture = Image.open(io.BytesIO(data), formats=["PNG"])
        if picture.width * picture.height > MAX_PIXELS:
            raise RnmcpError(f"{called} is over the limit of {MAX_PIXELS:,} pixels.")
        return picture.convert("RGB")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise RnmcpError(f"{called} is not a whole PNG image.") from error


def encode(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()
