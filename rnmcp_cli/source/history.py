"""A file's git history along the main line, each merge with the commits that it brought in."""

import asyncio
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from rnmcp_cli.errors import RnmcpError

MAX_ENTRIES = 20
MAX_PEOPLE = 5
_GIT_SECONDS = 30
# A repository's own settings must not start a program, or change the form of the output.
_GIT = ("git", "--literal-pathspecs", "-c", "core.fsmonitor=false", "-c", "core.quotePath=false")
_LOG = ("log", "--no-show-signature", "--no-textconv", "--no-ext-diff", "--encoding=UTF-8", "--relative")
_FORMAT = "--format=%x00%h%x00%P%x00%as%x00%aN%x00%s%x00"
_FIELDS = 6


@dataclass
class Commit:
    id: str
    date: str
    author: str
    subject: str
    added: int = 0
    removed: int = 0
    # For a merge: the commits that it brought in and that changed the file, and how many others.
    merged: list["Commit"] = field(default_factory=list)
    merged_others: int = 0


@dataclass
class Person:
    name: str
    # Of the file as it was last committed.
    lines: int
    commits: int
    last: str


@dataclass
class History:
    entries: list[Commit]
    older: int
    people: list[Person]
    is_shallow: bool
    is_modified: bool


async def history_of(app_dir: Path, file: str) -> History:
    return await asyncio.to_thread(_Repository(app_dir).history, file)


class _Repository:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def history(self, file: str) -> History:
        is_shallow = self._git("rev-parse", "--is-shallow-repository").strip() == "true"
        line = self._log("--first-parent", "--diff-merges=first-parent", "--follow", "--", file)
        if not line:
            raise RnmcpError(f"{file} has not been committed.")
        names = sorted({file, *(name for _, _, paths in line for name in paths)})
        for commit, parents, _ in line[:MAX_ENTRIES]:
            if brought := [*parents[1:], f"^{parents[0]}"] if len(parents) > 1 else []:
                own = self._log("--no-merges", "--full-history", "-M", *brought, "--", *names)
                commit.merged = [each for each, _, _ in own]
                commit.merged_others = int(self._git("rev-list", "--count", "--no-merges", *brought)) - len(
                    own
                )
        is_modified = bool(self._git("diff", "--name-only", "--no-ext-diff", "HEAD", "--", file))
        entries = [commit for commit, _, _ in line]
        older = max(0, len(entries) - MAX_ENTRIES)
        return History(entries[:MAX_ENTRIES], older, self._people(file, names), is_shallow, is_modified)

    def _people(self, file: str, names: list[str]) -> list[Person]:
        """By the lines that survive, then by commits. Whoever only merged wrote nothing."""
        blame = self._git("blame", "--line-porcelain", "--no-textconv", "-w", "HEAD", "--", file)
        lines = Counter(row.removeprefix("author ") for row in blame.split("\n") if row.startswith("author "))
        commits = [each for each, _, _ in self._log("--no-merges", "--full-history", "-M", "--", *names)]
        counts = Counter(commit.author for commit in commits)
        last = {commit.author: commit.date for commit in sorted(commits, key=lambda commit: commit.date)}
        people = [Person(name, lines[name], counts[name], last[name]) for name in counts]
        return sorted(people, key=lambda person: (-person.lines, -person.commits))[:MAX_PEOPLE]

    def _log(self, *arguments: str) -> list[tuple[Commit, list[str], list[str]]]:
        """Each commit, its parents, and the names that the file had in it."""
        fields = self._git(*_LOG, _FORMAT, "--raw", "--numstat", *arguments).split("\0")[1:]
        found = []
        for start in range(0, len(fields), _FIELDS):
            id, parents, date, author, subject, changes = fields[start : start + _FIELDS]
            commit, names = Commit(id, date, author, subject), []
            for first, *rest in (row.split("\t") for row in changes.split("\n") if row):
                if first.startswith(":"):
                    names += rest
                elif first.isdecimal():
                    commit.added += int(first)
                    commit.removed += int(rest[0])
            found.append((commit, parents.split(), names))
        return found

    def _git(self, *arguments: str) -> str:
        try:
            done = subprocess.run(
                [*_GIT, *arguments], cwd=self._folder, input=b"", capture_output=True, timeout=_GIT_SECONDS
            )
        except OSError as error:
            raise RnmcpError(f"Cannot run git: {error.strerror}.") from error
        except subprocess.TimeoutExpired as error:
            raise RnmcpError(f"git did not finish within {_GIT_SECONDS} s.") from error
        if done.returncode != 0:
            complaint = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise RnmcpError(f"git says: {complaint.removeprefix('fatal: ')}")
        return done.stdout.decode(errors="replace")
