"""A program in a real pseudo-terminal, and the screen that a person would see."""

import contextlib
import time

import pexpect
import pyte

ROWS, COLUMNS = 50, 120
CTRL_C, CTRL_D, UP, CLEAR_LINE = "\x03", "\x04", "\x1b[A", "\x15"


class Terminal:
    def __init__(self, command, cwd, env):
        self.screen = pyte.Screen(COLUMNS, ROWS)
        # Everything that the program wrote, escapes included.
        self.written = b""
        self._stream = pyte.ByteStream(self.screen)
        self.child = pexpect.spawn(
            str(command[0]),
            [str(word) for word in command[1:]],
            cwd=cwd,
            env={**env, "TERM": "xterm-256color"},
            dimensions=(ROWS, COLUMNS),
        )
        self.child.delaybeforesend = None
        # The prompt asks where the cursor is before it draws its toolbar.
        self.screen.write_process_input = self.child.send

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def type(self, keys):
        self.child.send(keys.encode())

    def wait_until(self, holds, seconds=30):
        deadline = time.monotonic() + seconds
        while not holds():
            assert time.monotonic() < deadline, f"The screen shows:\n{self.text}"
            with contextlib.suppress(pexpect.TIMEOUT):
                self._read()

    def read_until_quiet(self):
        with contextlib.suppress(pexpect.TIMEOUT):
            while True:
                self._read()

    def wait_for(self, text, seconds=30):
        self.wait_until(lambda: text in self.text, seconds)

    def wait_for_prompt(self):
        self.wait_until(lambda: self._line_before_cursor() == "rnmcp> ")

    def start(self, line):
        """Enters a line on a cleared screen."""
        self.wait_for_prompt()
        self.type("\x0c")
        self.wait_until(lambda: self.screen.cursor.y == 0 and self._line_before_cursor() == "rnmcp> ")
        self.type(f"{line}\r")
        self.wait_until(lambda: self.screen.cursor.y > 0)

    def run(self, line):
        """What the line printed, without the line itself, the next prompt and the toolbar."""
        self.start(line)
        self.wait_until(lambda: self.screen.cursor.y > 0 and self._line_before_cursor() == "rnmcp> ")
        return "\n".join(row.rstrip() for row in self.screen.display[1 : self.screen.cursor.y])

    def exit_code(self):
        self.child.expect(pexpect.EOF, timeout=60)
        return self.child.wait()

    def _line_before_cursor(self):
        return self.screen.display[self.screen.cursor.y][: self.screen.cursor.x]

    def _read(self):
        try:
            chunk = self.child.read_nonblocking(65536, 0.05)
        except pexpect.EOF:
            raise AssertionError(f"The program ended. The screen shows:\n{self.text}") from None
        self.written += chunk
        self._stream.feed(chunk)
