"""how long servers, `rnmcp call` and `rnmcp headless` take to start, and the size of the tool list"""

import json
import time
from functools import partial
from pathlib import Path

from bench.clients import BARE_SERVER, RNMCP_SERVE, Server, baseline_server, call, headless, mcp_server
from bench.report import Report, at_most, faster, figure, within
from bench.sampling import Method, Probe, ms_since, require, timed
from bench.stage import Stage
from tests.support.tokens import count_tokens

_CALL = "`rnmcp call status`, whole process"


async def measure(stage: Stage, method: Method, report: Report) -> None:
    folder = await stage.folder("rnmcp")
    servers = {"`rnmcp serve`": RNMCP_SERVE, "Bare SDK server": BARE_SERVER, "Baseline": baseline_server()}
    async with stage.app("rnmcp"):
        probes: dict[str, Probe] = {name: partial(_opening, each, folder) for name, each in servers.items()}
        ms = await method.compare({**probes, _CALL: partial(_status, folder)})
    ours, bare, theirs = (ms[name] for name in servers)

    async with mcp_server(baseline_server(), folder) as server:
        their_tokens = await _definition_tokens(server)
    async with mcp_server(RNMCP_SERVE, folder) as server:
        our_tokens = await _definition_tokens(server)
        boot = (await method.compare({"boot": partial(_boot, server, folder)}))["boot"]

    report.targets += [
        at_most(
            "Tool definitions and instructions", our_tokens, 4_000, "tokens", f"baseline {their_tokens:,}"
        ),
        within("`serve` to its first answer", ours, bare, 1.1, "bare SDK server"),
        faster(_CALL, ms[_CALL], theirs, 1, "baseline's start"),
        at_most("`rnmcp headless` to the first screen, Metro warm", boot, 3_000, "ms"),
    ]
    report.add_table(
        "Starting a server",
        "From the launch to the answer to `initialize`.",
        ["", "Milliseconds", "Times the baseline's"],
        ([name, ms[name], f"{figure(ms[name] / theirs)}×"] for name in servers),
    )


async def _opening(command: tuple[str, ...], folder: Path) -> float:
    started = time.perf_counter()
    async with mcp_server(command, folder):
        return ms_since(started)


async def _status(folder: Path) -> float:
    ms, answer = await timed(call(folder, "status"))
    require("^connected", answer, "status")
    return ms


async def _definition_tokens(server: Server) -> int:
    tools = (await server.client.list_tools()).tools
    sent = [tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in tools]
    definitions = json.dumps(sent, ensure_ascii=False, separators=(",", ":"))
    return int(count_tokens(definitions + (server.client.instructions or "")))


async def _boot(server: Server, folder: Path) -> float:
    started = time.perf_counter()
    async with headless(folder):
        await server.await_app()
        return ms_since(started)
