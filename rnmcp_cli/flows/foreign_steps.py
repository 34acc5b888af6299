"""Those of react-native-mcp's steps that take more than one command of ours."""

import asyncio
import re
import time
from pathlib import Path

from rnmcp_cli.commands.history.stable_selectors import by_test_id
from rnmcp_cli.commands.locating import locate, read_outline
from rnmcp_cli.commands.native.device_choice import current_device
from rnmcp_cli.commands.native.outside_input import with_effects
from rnmcp_cli.commands.result import Message, Result
from rnmcp_cli.commands.traffic.url_patterns import REGEX_PREFIX
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.flows.model import Stage
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.screen.quoting import count_of
from rnmcp_cli.screen.selectors import parse_selector
from rnmcp_cli.screen.targets import parse_target

_FUNCTION = re.compile(r"\s*(async\s*)?(function\b|\([^()]*\)\s*=>|\w+\s*=>)")
_SWIPE_SHARE = 0.6
_USUAL_THRESHOLD = 0.01


async def first_match(stage: Stage, selector: str) -> str:
    first, *others = parse_selector(selector)
    if not others:
        return selector if first[-1]["position"] else f"{selector.rstrip()}:first-of-type"
    # In a list, a position would count for each part by itself.
    found = await _matches(stage, selector, 1, None)
    return f"e{found['elements'][0]['ref']}" if found["count"] else selector


async def _matches(stage: Stage, selector: str, least: int, most: int | None) -> Json:
    """The runtime's answer, once the count is in range or the time is up."""
    deadline = time.monotonic() + stage.session.target_wait_ms / 1000
    while True:
        app = await stage.session.app()
        found: Json = await app.call("query", target=parse_target(selector).wire, limit=1)
        if _is_within(found["count"], least, most) or time.monotonic() >= deadline:
            return found
        await app.call("awaitEvent", kinds=["commit"], ms=250)


def _is_within(count: int, least: int, most: int | None) -> bool:
    return least <= count and (most is None or count <= most)


async def _first_facts(stage: Stage, selector: str) -> Json:
    found = await _matches(stage, selector, 1, None)
    if not found["count"]:
        raise RnmcpError(f"Nothing matches {parse_target(selector)}.")
    return dict(found["elements"][0])


async def assert_count(stage: Stage, step: Json) -> Result:
    least = max(step["count"] or 0, step["minCount"] or 0)
    most = min((step[name] for name in ("count", "maxCount") if step[name] is not None), default=None)
    count = (await _matches(stage, step["selector"], least, most))["count"]
    seen = count_of(count, "match", "matches")
    if not _is_within(count, least, most):
        wanted = least if least == most else f"at least {least}" if most is None else f"{least} to {most}"
        raise RnmcpError(f"Expected {wanted} of {parse_target(step['selector'])}, but saw {seen}.")
    return Message(f"ok: {seen}")


async def swipe(stage: Stage, step: Json) -> Result:
    distance = step["distance"]
    if distance is None or distance.endswith("%"):
        _, _, width, height = (await _first_facts(stage, step["selector"])).get("box") or (0, 0, 0, 0)
        along = height if step["direction"] in ("up", "down") else width
        distance = along * float(distance[:-1]) / 100 if distance else min(width, height) * _SWIPE_SHARE
    target = await first_match(stage, step["selector"])
    return await stage.do(
        "swipe", target=target, direction=step["direction"], distance=max(1.0, float(distance))
    )


async def scroll_until(stage: Stage, step: Json, direction: str) -> Result:
    target = step["scrollableSelector"] and await first_match(stage, step["scrollableSelector"])
    return await stage.do("swipe", target=target, until=step["selector"], direction=direction)


async def copy_text(stage: Stage, step: Json) -> Result:
    facts = await _first_facts(stage, step["selector"])
    stage.clipboard = copied = facts.get("text") or facts.get("value") or ""
    return Message(f"copied {count_of(len(copied), 'character')}")


async def append_text(stage: Stage, text: str | None) -> Result:
    if text is None:
        raise RnmcpError("pasteText needs a copyText before it.")
    elements = (line.element for line in (await read_outline(stage.session)).lines)
    ref = next((each.ref for each in elements if each.role == "textbox" and "focused" in each.states), None)
    if ref is None:
        raise RnmcpError("No text field has the focus. Tap one first.")
    held = await (await stage.session.app()).call("fieldText", ref=parse_target(ref).ref)
    return await stage.do("type_text", target=ref, text=(held or "") + text)


async def hide_keyboard(stage: Stage, step: Json) -> Result:
    async def dismiss() -> str:
        dismissed = await stage.do("evaluate", code="require('react-native').Keyboard.dismiss()")
        if dismissed.has_failed():
            raise RnmcpError(dismissed.text())
        return "closed the keyboard"

    return await with_effects(stage.session, await stage.session.app(), dismiss)


async def wait(stage: Stage, step: Json) -> Result:
    await asyncio.sleep(step["ms"] / 1000)
    return Message(f"waited {step['ms']:,} ms")


async def _app_id(stage: Stage, step: Json) -> str | None:
    """None for the headless host's one app."""
    device, _ = await current_device(stage.session)
    own = step["app_ids"].get(device.info.platform)
    named = own if step["app"] == "__bundleId__" else step["app"]
    if not device.has_app_ids:
        # The id of any other app is passed on, to be refused.
        return None if not step["app_ids"] or named in (None, *step["app_ids"].values()) else str(named)
    if named is None:
        raise RnmcpError(f"__bundleId__ needs config.bundleId for {device.info.platform}.")
    return str(named)


async def launch(stage: Stage, step: Json) -> Result:
    launched = await stage.do("device", action="launch", value=await _app_id(stage, step))
    was_terminated, stage.is_terminated = stage.is_terminated, False
    return await stage.do("device", action="reload") if was_terminated else launched


async def terminate(stage: Stage, step: Json) -> Result:
    if app_id := await _app_id(stage, step):
        return await stage.do("device", action="stop", value=app_id)
    # The headless host cannot be without its app: it goes to the background, and starts afresh at `launch`.
    stage.is_terminated = True
    return await stage.do("device", action="key", value="home")


async def clear_state(stage: Stage, step: Json) -> Result:
    return await stage.do("device", action="clear_data", value=await _app_id(stage, step))


async def add_media(stage: Stage, step: Json) -> Result:
    added = [await stage.do("device", action="add_media", value=path) for path in step["paths"]]
    return Message("\n".join(each.text() for each in added))


def called(script: str) -> str:
    """Its `evaluate` takes a function."""
    return f"await ({script.strip().rstrip(';')}\n)()" if _FUNCTION.match(script) else script


def web_view(step: Json) -> str:
    return str(step["webViewSelector"] or by_test_id(step["webViewId"]))


def url_of(step: Json) -> str:
    pattern: str = step["urlPattern"]
    if step["isRegex"]:
        return REGEX_PREFIX + pattern
    is_plain = pattern.strip() and "*" not in pattern and not pattern.startswith(REGEX_PREFIX)
    return pattern if is_plain else REGEX_PREFIX + re.escape(pattern)


async def mock_network(stage: Stage, step: Json) -> Result:
    rule = {name: step[name] for name in ("method", "headers", "body")}
    rule |= {"url": url_of(step), "status": step["status"] or 200, "delay_ms": step["delay"]}
    added = await stage.do("network_mock", **rule)
    # There the oldest rule wins and here the newest, so the older ones are set again.
    for older in reversed(stage.mocks):
        await stage.do("network_mock", **older)
    stage.mocks.append(rule)
    return added


async def clear_mocks(stage: Stage, step: Json) -> Result:
    stage.mocks.clear()
    return await stage.do("network_mock", remove=True)


async def screenshot(stage: Stage, step: Json) -> Result:
    return await stage.do("take_screenshot", path=step["path"] and str(stage.output / step["path"]))


async def compare_screenshot(stage: Stage, step: Json) -> Result:
    from rnmcp_cli.commands.imaging.screenshot_files import read_baseline

    target, baseline = step["selector"] and await first_match(stage, step["selector"]), step["baseline"]
    if step["update"]:
        _write(baseline, (await stage.do("take_screenshot", target=target)).images()[0])
        return Message(f"saved {baseline}")
    # Its own baselines have the device's pixels, and ours have points.
    screen = await (await current_device(stage.session))[0].screen()
    points = ((await locate(stage.session, target)).bounds or [0] * 4)[2] if target else screen.width
    scale = screen.scale if read_baseline(baseline).width > points + 1 else 1
    if step["saveCurrent"]:
        path = str(stage.output / step["saveCurrent"])
        await stage.do("take_screenshot", target=target, scale=scale, path=path)
    tolerance = 100 * (_USUAL_THRESHOLD if step["threshold"] is None else step["threshold"])
    compared = await stage.do(
        "take_screenshot", target=target, scale=scale, baseline=str(baseline), tolerance=tolerance
    )
    if step["saveDiff"] and compared.images():
        _write(stage.output / step["saveDiff"], compared.images()[0])
    return compared


def _write(file: Path, png: bytes) -> None:
    if file.suffix.lower() != ".png":
        raise RnmcpError(f"{file} must end in .png.")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(png)
    except OSError as error:
        raise RnmcpError(f"Cannot write {file}: {error.strerror}.") from error


async def start_recording(stage: Stage, step: Json) -> Result:
    started = await stage.do("device", action="start_video")
    stage.video = stage.output / (step["path"] or "e2e-recording.mp4")
    return started


async def stop_recording(stage: Stage, step: Json) -> Result:
    file, stage.video = stage.video, None
    if file is None:
        return Message("nothing was being recorded")
    # `stop_video` replaces no file, but each run writes to the same one.
    draft = file.with_name(f"{file.stem}.{time.time_ns()}.mp4")
    await stage.do("device", action="stop_video", value=str(draft))
    return Message(f"saved {draft.replace(file.with_suffix('.mp4'))}")
