"""The commands in the docs run, and their links lead somewhere. `>>>` examples run as doctests."""

import io
import re
import shlex
import shutil
import subprocess
import sys
from itertools import groupby
from pathlib import Path

import pytest

from anahori.cli import run
from support import CASES, ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def commands(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    lines = "".join(blocks).replace("\\\n", "").splitlines()
    return [line for line in lines if re.match("anahori (?!studio|play)|printf ", line)]


def stages(line):
    """The words of each command in a pipeline, with `>` as a word."""
    words = shlex.shlex(line, posix=True, punctuation_chars="|>")
    words.whitespace_split = True
    return [list(stage) for is_pipe, stage in groupby(words, "|".__eq__) if not is_pipe]


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_commands(page, capsysbinary, monkeypatch):
    """Ours run in this process, as starting one takes longer than most of them do."""
    shutil.copy(CASES / "reference.txt", "maze.txt")
    for line in commands(page):
        output = b""
        for program, *words in stages(line):
            words, file = (words[:-2], words[-1]) if ">" in words else (words, None)
            if program == "anahori":
                monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(output)))
                status, (output, errors) = run(words), capsysbinary.readouterr()
                assert status == 0, f"{line}\n{errors.decode()}"
            else:
                output = subprocess.check_output([program, *words], input=output)
            if file:
                Path(file).write_bytes(output)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]+)', page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
