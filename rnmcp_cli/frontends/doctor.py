"""`rnmcp doctor`: prints each check as it ends, then the fix for the first that failed."""

import asyncio
from pathlib import Path

from rnmcp_cli.frontends.checklist import console, say, show_app, show_finding
from rnmcp_cli.project.diagnosis import diagnose
from rnmcp_cli.project.findings import Finding, Verdict, first_failure
from rnmcp_cli.project.locate import one_app
from rnmcp_cli.project.registrations import client_root


def run_doctor(app: Path | None) -> int:
    app_dir = one_app(app, Path.cwd())
    show_app(app_dir)
    say()
    findings = asyncio.run(_show_findings(app_dir))
    say()
    if not (first := first_failure(findings)):
        say(("Every link works.", "bold green"))
        return 0
    count = sum(finding.verdict is Verdict.FAILED for finding in findings)
    lead = "1 check failed:" if count == 1 else f"{count} checks failed. Start with"
    say((f"{lead} {first.subject}. ", "bold"), (first.fix, "cyan"))
    return 1


async def _show_findings(app_dir: Path) -> list[Finding]:
    findings = []
    with console().status("Checking; Metro can take a minute to build a bundle"):
        async for finding in diagnose(app_dir, client_root(app_dir, Path.cwd())):
            show_finding(finding)
            findings.append(finding)
    return findings
