import subprocess

from tests.support.lab import REPOSITORY

_COUNT = """
const { encode } = require('gpt-tokenizer/encoding/o200k_base');
console.log(encode(require('fs').readFileSync(0, 'utf8')).length);
"""


def count_tokens(text):
    """As the o200k tokenizer counts them."""
    return int(subprocess.check_output(["node", "-e", _COUNT], cwd=REPOSITORY, input=text.encode()))
