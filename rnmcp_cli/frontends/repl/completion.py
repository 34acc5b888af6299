"""The second step of completion: the words of each kind, some of them from the running app."""

import asyncio
import contextlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from rnmcp_cli.commands.registry import all_commands
from rnmcp_cli.commands.session import Session
from rnmcp_cli.errors import RnmcpError
from rnmcp_cli.frontends.help import first_sentence
from rnmcp_cli.frontends.repl.lines import OWN_COMMANDS
from rnmcp_cli.frontends.repl.slots import Kind, Slot, slot_at
from rnmcp_cli.screen.selectors import PSEUDO_CLASSES, WITH_ARGUMENT

MAX_CANDIDATES = 200
# Reading the vocabulary walks the app's tree, so typing asks for it no more often than this.
_PAUSE_SECONDS = 1.0
# Anything else from the app would need quoting, or could drive the terminal.
_PLAIN = re.compile(r"[\w$.-]{1,120}")


@dataclass(frozen=True)
class Vocabulary:
    names: Iterable[str] = ()
    test_ids: Iterable[str] = ()
    refs: Iterable[str] = ()
    apps: Iterable[str] = ()


def candidates(slot: Slot, vocabulary: Vocabulary) -> list[tuple[str, str]]:
    """Each word that fits, and what to say beside it. Letter case does not count."""

    def folded(word: str) -> str:
        return word.casefold().replace("_", "-")

    prefix = folded(slot.prefix)
    fitting = (entry for entry in _words_for(slot, vocabulary) if folded(entry[0]).startswith(prefix))
    return list(islice(fitting, MAX_CANDIDATES))


def _words_for(slot: Slot, vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    yield from slot.listed
    if slot.kind is Kind.COMMAND:
        yield from ((command.name, first_sentence(command)) for command in all_commands())
        yield from OWN_COMMANDS.items()
    if slot.kind is Kind.APP:
        yield from ((app, "") for app in vocabulary.apps)
    if slot.kind is Kind.PSEUDO_CLASS:
        yield from ((f":{name}{'(' * (name in WITH_ARGUMENT)}", "") for name in sorted(PSEUDO_CLASSES))
    if slot.kind in (Kind.TEST_ID, Kind.TARGET):
        yield from ((f"#{test_id}", "testID") for test_id in vocabulary.test_ids)
    if slot.kind in (Kind.COMPONENT, Kind.TARGET):
        yield from ((name, "component") for name in vocabulary.names)
    if slot.kind is Kind.TARGET:
        yield from ((ref, "ref") for ref in vocabulary.refs)


class LiveCompleter(Completer):
    """Answers at once from what it last learnt, so that a stuck app never holds up the keyboard."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._vocabulary = Vocabulary()
        self._is_stale = asyncio.Event()

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        self.mark_stale()
        slot = slot_at(document.text_before_cursor)
        for word, note in candidates(slot, self._vocabulary):
            yield Completion(word, -len(slot.prefix), display_meta=note)

    def mark_stale(self) -> None:
        self._is_stale.set()

    async def keep_fresh(self) -> None:
        while True:
            await self._is_stale.wait()
            self._is_stale.clear()
            # The next command says what is wrong with the app.
            with contextlib.suppress(RnmcpError):
                self._vocabulary = await self._read_vocabulary()
            await asyncio.sleep(_PAUSE_SECONDS)

    async def _read_vocabulary(self) -> Vocabulary:
        apps = [app.id for app in self._session.hub.apps if not app.private]
        if len(self._session.connected()) != 1:
            return Vocabulary(apps=apps)
        words = await (await self._session.app()).call("vocabulary")
        names, test_ids = (
            sorted(filter(_PLAIN.fullmatch, map(str, words[kind]))) for kind in ("names", "testIds")
        )
        return Vocabulary(names, test_ids, [f"e{number}" for number in words["refs"]], apps)
