"""Nodes for the scenarios of Painting.js, and ways to read a screenshot."""

import io

from PIL import Image, ImageChops

WHITE, BLACK, RED, BLUE, LIME = (255, 255, 255), (0, 0, 0), (255, 0, 0), (0, 0, 255), (0, 255, 0)


def node(kind, *children, props=None, **style):
    return [kind, {"style": style, **(props or {})}, *children]


def box(*children, props=None, **style):
    return node("View", *children, props=props, **{"width": 100, "height": 100, **style})


def screenshot(app, line=""):
    reply = app.reply(f"take_screenshot {line}")
    assert reply.exit_code == 0, reply.text
    [png] = reply.result.images()
    return Image.open(io.BytesIO(png)).convert("RGB")


def painted(app, *nodes):
    """On a white stage of 200 by 200."""
    app.show("Painting.Stage", nodes=nodes)
    return screenshot(app, "#stage")


def ink(image):
    """Left, top, right and bottom of what is not white."""
    return ImageChops.invert(image).getbbox()


def count(image, colour):
    return sum(number for number, each in image.getcolors(1 << 24) if each == colour)


def bounds(app, selector):
    return app.data("query_selector", selector=selector)["elements"][0]["bounds"]
