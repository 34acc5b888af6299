"""A line for each command of the registry, which works on every shape of the benchmark's app."""

from dataclasses import dataclass

from rnmcp_cli.commands.registry import MODULES


@dataclass(frozen=True)
class Trial:
    line: str
    # A pattern that a right answer holds.
    right: str
    # Lines that are not timed.
    before: str | None = None
    after: str | None = None

    @property
    def command(self) -> str:
        return self.line.split()[0]


_START, _STOP = "profile_renders start", "profile_renders stop"

TRIALS = (
    Trial("status", "^connected"),
    Trial("describe_ui", r'"Count \d+"'),
    Trial("query_selector #last", "^1 match\n.*The last line"),
    Trial("query_selector 'View > Text'", r"^[\d,]+ match"),
    Trial("take_snapshot", "Counter"),
    Trial("inspect #last", r"bench/shapes\.js:\d+"),
    Trial("state", "Counter"),
    Trial("state Counter", r"count: \d+"),
    Trial("set_state Field --name text --value set", '→ "set"', after="type_text #field ''"),
    Trial("tap #counter", r"Counter\.count: \d+ → \d+"),
    Trial("type_text #field typed", '→ "typed"', after="type_text #field ''"),
    Trial("swipe #list --direction up", "settled", after="swipe #list --direction down"),
    Trial("navigate About", "Nothing more", after="navigate back"),
    Trial("expect --text Count", "Count"),
    Trial("logs", "A line of the log"),
    Trial("network", "/megabytes/"),
    Trial("network --id 2", "Title 0"),
    Trial("network_mock /mocked --status 500", "/mocked", after="network_mock --remove"),
    Trial("evaluate '6 * 7'", "^42"),
    Trial("profile_renders report", "Counter", before=_START, after=_STOP),
    Trial("audit_accessibility", "2 controls"),
    Trial("take_screenshot", "390"),
    Trial("get_orientation", "portrait"),
    Trial("device rotate landscape", "landscape", after="device rotate portrait"),
    Trial("describe_component Row", r"bench/shapes\.js"),
    Trial("""render_component Row --props '{"number": 7}'""", "390×24 points"),
    Trial("""run_flow '[{"tap": "#counter"}]'""", "passed"),
)


def untried_commands() -> list[str]:
    return [name for name in MODULES if not any(trial.command == name for trial in TRIALS)]
