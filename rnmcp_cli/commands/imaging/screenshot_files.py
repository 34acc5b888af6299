"""Screenshots on disk. A baseline is a plain PNG, from rnmcp or from anywhere else."""

import contextlib
import io
from pathlib import Path

from PIL import Image, PngImagePlugin

from rnmcp_cli.devices.pictures import open_picture
from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.project.files import replace_file

MAX_FILE_BYTES = 100 * 2**20
# PNG's own keyword for the program that made an image.
_MADE_BY = ("Software", "rnmcp")


def check_writable(file: Path) -> None:
    """A mistyped path must not cost the project its icon."""
    if file.suffix.lower() != ".png":
        raise UsageError(f"A screenshot is a PNG, so `path` must end in .png, but it is {file.name!r:.80}.")
    with contextlib.suppress(OSError, ValueError, Image.DecompressionBombError):
        if not file.exists() or (file.is_file() and file.stat().st_size == 0):
            return
        with Image.open(file, formats=["PNG"]) as existing:
            if _MADE_BY in existing.info.items():
                return
    raise RnmcpError(
        f"{file} is not a screenshot that rnmcp wrote, so it is kept. Delete it, or name another."
    )


def save(image: Image.Image, file: Path) -> None:
    notes, content = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_text(*_MADE_BY)
    image.save(content, "PNG", pnginfo=notes)
    try:
        replace_file(file, content.getvalue())
    except (OSError, ValueError) as error:
        raise RnmcpError(f"Cannot write {file}: {error}.") from error


def read_baseline(file: Path) -> Image.Image:
    try:
        if not file.is_file():
            raise RnmcpError(
                f"There is no baseline at {file}. Save one first, with `path` instead of `baseline`."
            )
        if file.stat().st_size > MAX_FILE_BYTES:
            raise RnmcpError(f"{file} is over the limit of {MAX_FILE_BYTES >> 20} MB.")
        return open_picture(file.read_bytes(), str(file))
    except OSError as error:
        raise RnmcpError(f"Cannot read {file}: {error.strerror}.") from error
