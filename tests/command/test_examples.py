"""The examples in the README and the tutorial are run, in order, in a scratch folder.

- A `console` block is run. Its commands are `verify`, `pytest` and `cd`, each after `$ `. What
  they print must be the lines that follow, where `...` stands for any text, or alone for any
  lines, and runs of spaces count as one.
- A block under `<!-- file: PATH -->` is saved as that file or, if it is a `diff`, applied to it.
- A block under `<!-- excerpt: PATH -->` must stand in that file.
- Other blocks are left alone.
"""

import os
import re
import shlex
import shutil
from itertools import pairwise
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from markdown_it.token import Token
from projects import ROOT, command, python, write

from verify.run import schedule as run

# Each page, and what its reader is taken to have from this repository.
PAGES = {"README.md": ["claims", "lessons", "pyproject.toml"], "docs/tutorial.md": []}


@pytest.mark.parametrize("page", PAGES)
def test_examples_print_what_the_page_shows(page, monkeypatch):
    monkeypatch.setattr(run, "cores", lambda: 1)  # so that claims end in one order
    for name in PAGES[page]:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, name)
    blocks = MarkdownIt().parse((ROOT / page).read_text(encoding="utf-8"))
    if not any(block.info == "console" for block in blocks):
        pytest.skip("the page has no console block")
    for above, block in pairwise([Token("", "", 0), *blocks]):
        marker = re.fullmatch(r"<!-- (file|excerpt): (.+) -->\s*", above.content)
        if marker:
            use_file(*marker.groups(), block)
        elif block.info == "console":
            for example in re.split(r"^\$ ", block.content, flags=re.MULTILINE)[1:]:
                line, _, shown = example.partition("\n")
                printed = execute(*shlex.split(line, comments=True))
                assert matches(shown, printed), f"`{line}` printed:\n{printed}"


def use_file(kind, name, block):
    if kind == "excerpt":
        assert block.content in Path(name).read_text(encoding="utf-8")
    elif block.info == "diff":
        lines = block.content.splitlines(keepends=True)
        old, new = ("".join(x[1:] or "\n" for x in lines if x[0] != other) for other in "+-")
        text = Path(name).read_text(encoding="utf-8")
        assert text.count(old) == 1, old
        write(name, text.replace(old, new))
    else:
        write(name, block.content)


def execute(program, *words):
    if program == "cd":
        os.chdir(*words)
        return ""
    runners = {"verify": command, "pytest": lambda *words: python("-m", "pytest", *words)}
    ran = runners[Path(program).name](*words)
    return ran.out + ran.err


def matches(shown, printed):
    def lines(text):
        return [" ".join(line.split()) + "\n" for line in text.splitlines() if line.strip()]

    def pattern(line):
        return r"(?:.*\n)*" if line == "...\n" else ".*".join(map(re.escape, line.split("...")))

    return re.fullmatch("".join(map(pattern, lines(shown))), "".join(lines(printed)))


def test_a_wrong_or_missing_line_does_not_match():
    assert matches("a   b\n...\nin ...s\n", "a b\nc\n\nd\nin 3s\n")
    assert not matches("proved\n", "refuted\n")
    assert not matches("a ...\n", "a b\nc\n")
