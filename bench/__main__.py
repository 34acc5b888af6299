"""Measures rnmcp beside react-native-mcp, and prints a report in Markdown."""

import argparse
import asyncio
import sys
import time
from dataclasses import replace

from bench.isolation import is_isolated, restart_isolated
from bench.parts import commands, commits, loads, reads, start
from bench.report import Report, describe_machine
from bench.sampling import Method
from bench.stage import compile_sources, install_packages, open_stage
from rnmcp_cli.errors import RnmcpError

PARTS = {part.__name__.rpartition(".")[2]: part for part in (reads, commits, start, commands, loads)}
_QUICK = Method(samples=1, sizes=(200,), scale=0.01)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python3 dev.py bench",
        description=__doc__,
        epilog="parts:\n" + "\n".join(f"  {name:<10}{part.__doc__}" for name, part in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--part", action="append", choices=PARTS, help="run only this part; may be repeated")
    parser.add_argument("--fibers", action="append", type=int, metavar="N", help="only this size of app")
    parser.add_argument("--fastest", action="store_true", help="minima for medians, on a busy machine")
    parser.add_argument("--quick", action="store_true", help="one sample of tiny apps, to see that it runs")
    parser.add_argument("--write", action="store_true", help="put a full run's report in docs/benchmark.md")
    return parser


async def _measure(names: list[str], method: Method) -> Report:
    report = Report(describe_machine())
    async with open_stage() as stage:
        for name in names:
            started = time.monotonic()
            await PARTS[name].measure(stage, method, report)
            print(f"{name}: {time.monotonic() - started:.0f} s", file=sys.stderr)
    return report


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    if options.write and (options.part or options.fibers or options.fastest or options.quick):
        parser.error("--write is for a full run, and takes no other option")
    if not is_isolated():
        install_packages()
        compile_sources()
        restart_isolated()
    method = _QUICK if options.quick else Method()
    if options.fibers:
        method = replace(method, sizes=tuple(sorted(options.fibers)))
    if options.fastest:
        method = replace(method, summary=min)
    report = asyncio.run(_measure(options.part or list(PARTS), method))
    print(report.text())
    if options.write:
        report.write()


if __name__ == "__main__":
    try:
        main()
    except* RnmcpError as group:
        # Each MCP client that was open has wrapped it in a group.
        error: BaseException = group
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        sys.exit(str(error))
