"""Saving the steps that a session has taken as a flow."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from rnmcp_cli.commands.debugging.logs import problems_since
from rnmcp_cli.commands.freshness import last_edit
from rnmcp_cli.commands.history.recording import ENDING_A_RUN, keep_requests, recall_steps
from rnmcp_cli.commands.history.trail import MAX_TAKEN, Taken, target_names
from rnmcp_cli.commands.registry import find_command
from rnmcp_cli.commands.result import Result
from rnmcp_cli.commands.session import Session
from rnmcp_cli.commands.traffic.url_patterns import url_matcher
from rnmcp_cli.errors import RnmcpError, UsageError
from rnmcp_cli.flows.calls import file_names
from rnmcp_cli.flows.model import STEPS_WAIT_MS, SUFFIXES, VERSION
from rnmcp_cli.flows.saved_checks import checks_after, without_repeated_checks
from rnmcp_cli.flows.saved_mocks import mocks_for
from rnmcp_cli.flows.sent import sent_fields
from rnmcp_cli.flows.stand_ins import Vault
from rnmcp_cli.flows.values import escaped
from rnmcp_cli.flows.writing import flow_text
from rnmcp_cli.link.protocol import Json
from rnmcp_cli.project.files import MAX_FILE_BYTES, path_from, read_bytes, replace_file, short
from rnmcp_cli.screen.quoting import count_of
from rnmcp_cli.screen.secrets import is_secret_name
from rnmcp_cli.screen.targets import is_ref

_MAX_NOTES = 10
_NEEDS_SERVER = "A mock with `patch`, or `delay_ms` alone, still needs the server."
_TEXT_IN_SELECTOR = re.compile(r"""("(?:[^"\\]|\\.)*"|'[^']*'|\([^()"']*\)|\[[^\]"']*\])""")


@dataclass
class Saved(Result):
    path: str
    steps: int
    mocks: int
    notes: list[str] = field(default_factory=list)

    def text(self) -> str:
        mocks = f" and {count_of(self.mocks, 'mock')}" if self.mocks else ""
        headline = f"saved {count_of(self.steps, 'step')}{mocks} to {self.path}"
        return "\n".join([headline, *self.notes, "`rnmcp test FILE --headless` runs it on a fresh app."])


def check_destination(session: Session, file: Path) -> None:
    if file.suffix.lower() not in SUFFIXES or "\0" in str(file):
        raise UsageError(
            f"A flow's file ends in .yaml, as in flows/login.yaml, but this is {file.name!r:.80}."
        )
    if read_bytes(file) not in (None, b"", session.trail.saved.get(file)):
        raise RnmcpError(f"{short(file)} exists, and is kept. Name another file, or delete it first.")


async def save(session: Session, file: Path, with_mocks: bool, last: int | None) -> Saved:
    check_destination(session, file)
    trail = session.trail
    if trail.is_in_app:
        await recall_steps(session)
    if not trail.steps:
        where = "through `rnmcp call` since the app loaded" if trail.is_in_app else "in this shell or server"
        raise RnmcpError(f"There is nothing to save: no action or expect has succeeded {where}.")
    if trail.dropped and last is None:
        raise RnmcpError(f"Only the last {MAX_TAKEN:,} steps are kept. Say with `last` how many to save.")
    taken = [*trail.steps][-(last or MAX_TAKEN) :]
    is_running = len(session.connected()) == 1 and session.connected()[0].run == taken[-1].run
    if is_running:
        await keep_requests(session)
    draft = _Draft(session, taken, file.parent, with_mocks, await last_edit(session) if is_running else 0)
    steps = [*draft.steps()]
    if not steps:
        raise RnmcpError(f"There is nothing to save. {' '.join(draft.notes())}")
    if is_running and not any(each.level == "error" for each in await problems_since(session, 0)):
        steps.append({"expect": {"no_errors": True}})
    steps = without_repeated_checks(steps)
    setup = [{"network_mock": rule} for rule in draft.mocks.rules]
    parts = {"variables": draft.vault.stand_ins, "setup": setup, "steps": steps}
    flow = {
        "version": VERSION,
        "name": escaped(file.stem),
        **{key: part for key, part in parts.items() if part},
    }
    content = flow_text(flow, draft.notes()).encode(errors="replace")
    if len(content) > MAX_FILE_BYTES:
        raise RnmcpError(f"The flow would be over {MAX_FILE_BYTES >> 20} MB. Save fewer steps, or no mocks.")
    try:
        replace_file(file, content)
    except OSError as error:
        raise RnmcpError(f"Cannot write {short(file)}: {error.strerror}.") from error
    trail.saved[file] = content
    return Saved(short(file), len(steps), len(setup), draft.notes())


class _Draft:
    def __init__(
        self, session: Session, taken: list[Taken], folder: Path, with_mocks: bool, edited: float
    ) -> None:
        self._edited = edited
        self._taken, self._folder, self._requests = taken, folder, session.trail.requests
        self._notes: list[str] = []
        self.vault = Vault(session.secrets)
        runs = [*dict.fromkeys(step.run for step in taken if step.run)]
        seen = [each for run in runs for each in self._requests.get(run, [])] if with_mocks else []
        sent = {value for each in seen for value in sent_fields(each).values()}
        for step in taken:
            if (secret := self._typed_secret(step)) is not None:
                test_id = step.sight and step.sight.test_id
                self.vault.typed(
                    secret, test_id if test_id and is_secret_name(test_id) else None, secret in sent
                )
        self.mocks = mocks_for([each for each in seen if self._needs_a_mock(each["summary"])], self.vault)
        if older := sum(step.sight is not None and step.began < edited for step in taken):
            self._notes.append(
                f"No checks were added for {count_of(older, 'action')} from before the code was last edited."
            )
        self._notes += [f"Not mocked: {each}." for each in self.mocks.unmocked]
        if with_mocks and any(run not in self._requests for run in runs):
            self._notes.append(
                "Not mocked: requests from before the app last started, which it no longer has."
            )

    def notes(self) -> list[str]:
        required, optional = (", ".join(names) for names in (self.vault.required, self.vault.optional))
        rest = [f"… and {len(self._notes) - _MAX_NOTES} more."] if self._notes[_MAX_NOTES:] else []
        return [
            *([f"Set {required} in the environment to run it."] if required else []),
            *([f"Set {optional} only to run it against a real server."] if optional else []),
            *self._notes[:_MAX_NOTES],
            *rest,
        ]

    def steps(self) -> Iterator[Json]:
        typed: set[str] = set()
        own_mocks: dict[str, None] = {}
        run = None
        for number, step in enumerate(self._taken):
            if run and step.run not in (None, run):
                yield {"device": "reload"}
            ends_run = step.command == "device" and step.arguments["action"] in ENDING_A_RUN
            run = None if ends_run else step.run or run
            if any(is_ref(step.arguments[name]) for name in target_names(step.arguments)):
                self._notes.append(
                    f"Left out: a {step.command} on a system dialog, or on what no selector finds."
                )
            elif step.command == "network_mock":
                yield from self._mock_steps(step, own_mocks)
            else:
                yield {step.command: self._arguments(step)}
                typed |= {step.arguments["text"]} if step.command == "type_text" else set()
                # What older code did may be the very fault that the edit has cured.
                if step.began >= self._edited:
                    yield from checks_after(step, self._started_by(number), typed, self.vault)

    def _mock_steps(self, step: Taken, own: dict[str, None]) -> Iterator[Json]:
        """Removing every rule would take the saved responses too."""
        url = step.arguments.get("url", "*" if "offline" in step.arguments else None)
        if not step.arguments.get("remove") and step.arguments.get("offline") is not False:
            own.update({url: None} if url else {})
            yield {"network_mock": self._arguments(step)}
        elif url is None and "method" not in step.arguments:
            yield from (
                {"network_mock": {"url": self.vault.text(each, True), "remove": True}} for each in own
            )
            own.clear()
        elif url in own:
            del own[url]
            yield {"network_mock": self._arguments(step)}

    def _needs_a_mock(self, summary: Json) -> bool:
        """Not one that the app gave up, nor one that a step's own rule will answer again."""
        if summary["state"] == "aborted" or not re.match(r"(?i)(http|ws)s?:", summary["url"]):
            return False
        rules = [step.arguments for step in self._taken if step.command == "network_mock"]
        own = [
            rule
            for rule in rules
            if not rule.get("remove") and url_matcher(rule.get("url", "*"))(summary["url"])
        ]
        if own and summary.get("mock") in ("patched", "delayed") and _NEEDS_SERVER not in self._notes:
            self._notes.append(_NEEDS_SERVER)
        return not (own and summary.get("mock"))

    def _typed_secret(self, step: Taken) -> str | None:
        if step.command != "type_text" or not (text := step.arguments["text"]):
            return None
        sight = step.sight
        is_secret_field = sight and (sight.is_secure or is_secret_name(sight.test_id or ""))
        return str(text) if is_secret_field or self.vault.secrets.name_of(text) else None

    def _started_by(self, number: int) -> list[Json]:
        step = self._taken[number]
        if step.sight is None:
            return []
        later = (
            each.sight.since for each in self._taken[number + 1 :] if each.sight and each.run == step.run
        )
        until = next(later, float("inf"))
        return [
            each
            for each in self._requests.get(step.run or "", [])
            if step.sight.since < each["summary"]["at"] <= until and not each["summary"]["background"]
        ]

    def _arguments(self, step: Taken) -> object:
        # A device's id is of this computer.
        given = {name: value for name, value in step.arguments.items() if name != "id"}
        # `run_flow` has filled it in, and a test on a busy machine needs its own longer wait.
        if step.command == "expect" and given.get("timeout_ms") == STEPS_WAIT_MS:
            del given["timeout_ms"]
        written = {name: self._argument(step, name, value) for name, value in given.items()}
        first = next(iter(find_command(step.command).parameters))
        return written[first] if [*written] == [first] else written

    def _argument(self, step: Taken, name: str, value: object) -> object:
        vault, is_mock = self.vault, step.command == "network_mock"
        held_in = str(step.arguments.get("name") or step.arguments.get("state")).rpartition(".")[2]
        secret_name = held_in if name == "value" and is_secret_name(held_in) else None
        if not isinstance(value, str):
            return vault.data(value, is_mock, secret_name)
        if name in file_names(step.command, step.arguments):
            return escaped(path_from(self._folder, Path(value).expanduser().absolute()))
        if name in (*target_names(step.arguments), "name", "state", "route", "action"):
            # A password such as "password" is no reason to hide the field's testID.
            parts = _TEXT_IN_SELECTOR.split(value)
            return "".join(
                vault.text(part) if number % 2 else escaped(part) for number, part in enumerate(parts)
            )
        return (
            vault.json_text(value, is_mock, secret_name)
            if name in ("body", "value")
            else vault.text(value, is_mock)
        )
