"""The rings fill in the first round. From then on, more of the same must cost nothing."""

import re
from pathlib import Path

import pytest

from tests.support.lab import eventually

pytestmark = [
    pytest.mark.soak,
    pytest.mark.timeout(1800),
    pytest.mark.skipif(not Path("/proc").is_dir(), reason="reads /proc"),
]

ROUNDS = 10
ROUND = """
  const {clients} = require('screens/Clients');
  lab.round = (lab.round ?? 0) + 1;
  for (let i = 0; i < 10000; i++)
    console[i % 500 ? 'log' : 'error']('line', lab.round, i, {pad: 'x'.repeat(200)});
  for (let i = 0; i < 50; i++)
    await Promise.all(Array.from({length: 20}, (_, n) =>
      n % 2 ? clients.fetch(url + '/user?' + n) : clients.text(url + '/mocked')));
"""


def test_100_000_lines_and_10_000_requests_leave_memory_flat(lab, api):
    with lab.launch("android", "hermes") as app:
        # LogBox keeps every error, and every stack that it has mapped, for itself.
        app.ok("evaluate", code="require('react-native').LogBox.uninstall()")
        app.ok("network_mock /mocked --body " + "x" * 500)
        status = Path(f"/proc/{app.session.hub.hub.pid}/status")
        app.ok("evaluate", code="for (let i = 0; i < 200; i++) console.error('first', i)", timeout_ms=60_000)
        sizes = []
        for _ in range(ROUNDS):
            app.ok("evaluate", code=f"const url = '{api.url}'; {ROUND} 0", timeout_ms=300_000)
            eventually(lambda: not any(each["pending"] for each in app.data("network")["requests"]))
            heap = app.data("evaluate", code="gc(); HermesInternal.getInstrumentedStats().js_allocatedBytes")
            sizes.append((heap["value"], int(re.search(r"VmRSS:\s+(\d+)", status.read_text())[1]) * 1024))
        assert "9,500 older dropped" in app.ok("network")
    print("app's heap and hub's resident size after each round:", sizes)
    # React Native itself remembers the id of every blob that fetch has made.
    for early, late in zip(sizes[1], sizes[-1], strict=True):
        assert late - early < 2**20
