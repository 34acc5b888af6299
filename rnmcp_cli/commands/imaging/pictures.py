"""Cropping a screenshot, drawing refs on it, and comparing it with a baseline."""

from dataclasses import dataclass

from PIL import Image, ImageChops, ImageDraw, ImageFont

from rnmcp_cli.devices.geometry import Box, Screen

# Of 255 in any channel. Below it lie dithering and rounding, and no change that a person would see.
NOISE = 8
_MARK = (230, 0, 120)
_LABEL_POINTS = 11


@dataclass(frozen=True)
class Picture:
    image: Image.Image
    # What it shows, in the app's points.
    area: Box
    scale: float

    def pixels_of(self, box: Box) -> tuple[int, int, int, int]:
        return _scaled(box, self.area, self.scale)


@dataclass(frozen=True)
class Difference:
    pixels: int
    percent: float
    # Around all that changed, in the app's points.
    box: Box
    image: Image.Image


def _scaled(box: Box, whole: Box, scale: float) -> tuple[int, int, int, int]:
    left, top, right, bottom = box._replace(x=box.x - whole.x, y=box.y - whole.y).edges
    return round(left * scale), round(top * scale), round(right * scale), round(bottom * scale)


def cut_out(display: Image.Image, screen: Screen, area: Box, scale: float) -> Picture:
    part = display.crop(_scaled(area, screen.box, display.width / screen.width))
    size = max(1, round(area.width * scale)), max(1, round(area.height * scale))
    return Picture(part.resize(size, Image.Resampling.LANCZOS, reducing_gap=2), area, scale)


def with_refs(picture: Picture, boxes: dict[str, Box]) -> Image.Image:
    image = picture.image.copy()
    pen = ImageDraw.Draw(image)
    font = ImageFont.load_default(_LABEL_POINTS * max(1, picture.scale))
    shown = {ref: picture.pixels_of(part) for ref, box in boxes.items() if (part := box.within(picture.area))}
    for left, top, right, bottom in shown.values():
        pen.rectangle((left, top, max(left, right - 1), max(top, bottom - 1)), outline=_MARK)
    labels: list[Box] = []
    for ref, (left, top, _, bottom) in shown.items():
        _, _, width, height = font.getbbox(ref)
        label = Box(min(left, image.width - width - 4), top, width + 4, height + 2)
        # Above a small control, which it would hide.
        if bottom - top < 3 * label.height:
            label = label._replace(y=max(0, top - label.height))
        # A list and its first row start at the same corner.
        while taken := next(filter(label.within, labels), None):
            label = label._replace(x=taken.x + taken.width + 1)
        labels.append(label)
        pen.rectangle(label.edges, fill=_MARK)
        pen.text((label.x + 2, label.y), ref, font=font, fill="white")
    return image


def compare(picture: Picture, baseline: Image.Image, ignored: Box | None) -> Difference | None:
    """Of two images of one size."""
    red, green, blue = ImageChops.difference(picture.image, baseline).split()
    changed = ImageChops.lighter(ImageChops.lighter(red, green), blue).point(lambda gap: 255 * (gap > NOISE))
    if ignored:
        changed.paste(0, picture.pixels_of(ignored))
    if not (edges := changed.getbbox()):
        return None
    pixels = changed.histogram()[255]
    box = Box.between(*(edge / picture.scale for edge in edges))
    faded = Image.blend(picture.image, Image.new("RGB", changed.size, "white"), 0.7)
    faded.paste(_MARK, mask=changed)
    return Difference(
        pixels,
        100 * pixels / (changed.width * changed.height),
        box._replace(x=box.x + picture.area.x, y=box.y + picture.area.y),
        faded,
    )
