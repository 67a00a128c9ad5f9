import shlex
import shutil
import subprocess

import pytest

from tilebalance.reports.text.commands import command_line

WORDS = ["run", "my deck.csv", "seat_gap<0.05", "match.wild=*", 'it\'s $HOME `x` "q" \\ !', "", "河", "~;&"]


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
def test_a_shell_reads_back_the_same_words():
    script = 'tilebalance() { printf "%s\\n" "$@"; }; ' + command_line(WORDS, windows=False)
    printed = subprocess.run(["sh", "-c", script], capture_output=True, encoding="utf-8", check=True)
    assert printed.stdout.splitlines() == WORDS
    assert shlex.split(command_line(WORDS, windows=False))[1:] == WORDS


def test_command_prompt_gets_double_quotes_only():
    words = [r"C:\games\a.csv", r"C:\my games\a.csv", "it's $5!", 'a "b"', "my games\\"]
    assert command_line(words, windows=True) == (
        r'tilebalance C:\games\a.csv "C:\my games\a.csv" ' + '"it\'s $5!" "a ""b""" "my games\\\\"'
    )
