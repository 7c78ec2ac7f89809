import pytest

from verify.language.source import SourceError
from verify.lessons import blocks
from verify.lessons.readers.builder import NESTING
from verify.lessons.readers.files import parse_lesson
from verify.lessons.ties import tie
from verify.run.discovery import discover


def claim_text(name, text):
    return blocks.claim_text(parse_lesson(name, "markdown", text))


@pytest.mark.parametrize(
    "lesson",
    [
        "Words.\n```verify\ndef f():\n    x\n```\nMore.",
        "\n~~~~ verify \ndef f():\n    x\n~~~~~",
        "Words.\n```python verify\ndef f():\n    x\n```",
        '!!! note "Verify it"\n    ```verify\n    def f():\n        x\n    ```',
        '=== "Tab"\n\t```verify\n\tdef f():\n\t    x\n\t```',
        "````{note}\n```verify\ndef f():\n    x\n```\n````",
        "````{unheard-of}\n```verify\ndef f():\n    x\n```\n````",
        ":::{tip}\n```verify\ndef f():\n    x\n```\n:::",
        "::: {.content-hidden}\n```verify\ndef f():\n    x\n```\n:::",
        "[^1]: Note\n    ```verify\n    def f():\n        x\n    ```",
        "1. Step\n   ```verify\n   def f():\n       x\n   ```",
        "> Note\n> ```verify\n> def f():\n>     x\n> ```",
        "<!--\n```verify\ndef f():\n    x\n```\n-->",
        "\n<!-- ```verify\ndef f():\n    x\n``` -->",
        "Words. <!-- why\n```verify\ndef f():\n    x\n```\n-->",
        "<!-- verify this\n    ```verify\n    def f():\n        x\n    ```\n-->",
        "> <!--\n> ```verify\n> def f():\n>     x\n> ```\n> -->",
        "<div><!--\n```verify\ndef f():\n    x\n\n```\n--></div>",
    ],
)
def test_code_keeps_its_line_numbers(lesson):
    module = claim_text("a.md", lesson).split("\n")
    assert {n: line for n, line in enumerate(module, 1) if line} == {3: "def f():", 4: "    x"}
    assert len(module) == lesson.count("\n") + 1


@pytest.mark.parametrize(
    "lesson",
    [
        "",
        "We `verify` claims, in blocks that open with `` ```verify ``.",
        "````markdown\n```verify\n@claim\n```\n````",
        "~~~\n<!--\n```verify\n@claim\n```\n-->\n~~~",
        "```python\n@claim\ndef f(): ...\n```",
        "```verilog\nwire a;\n```\n```\nverify check\n```",
        '```python title="verify.py"\n```',
        "<!-- TODO: verify this -->",
        "<!-- waive: a definition -->",
    ],
)
def test_what_is_not_ours_is_left_alone(lesson):
    assert claim_text("a.md", lesson) is None


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("```verify\nx = 1", "not closed"),
        ("```verify\nx = 1\n", "not closed"),
        ("```verify", "not closed"),
        ("```verify\nx = 1\n``", "not closed"),
        ("```verify\nx = 1\n\n```verify\ny = 1\n```", "not closed"),
        ("```text\nwords\n\n```verify\ny = 1\n```", "not closed"),
        ("> ```verify\n> x = 1\n\nWords.", "not closed"),
        ("<!-- ```verify\nx = 1\n-->", "not closed"),
        *((f"```{info}\nx = 1\n```", "is marked") for info in ("Verify", "{verify}", "{.verify}")),
        *((f"```{info}\nx = 1\n```", "is marked") for info in ("verify python", "verify,py")),
        *((f"```{info}\nx = 1\n```", "is marked") for info in ("verfy", "verfiy", "varify")),
        ("<!-- ```Verify\nx = 1\n``` -->", "is marked"),
        ("```\n@claim\ndef f(): ...\n```", "holds a claim"),
        ("<!-- verify\nx = 1\n-->", "has no block"),
        ("<!-- @claim\ndef f(): ... -->", "outside any"),
        ("@claim(check=range(3))\ndef f(): ...", "outside any"),
        ("``verify\nx = 1\n``", "does not open"),
        ("'''verify\nx = 1\n'''", "does not open"),
        ("    ```verify\n    x = 1\n    ```", "does not open"),
        ("Words ```verify\nx = 1\n```", "does not open"),
        ("```verify x = 1 ```", "does not open"),
    ],
)
def test_a_block_that_is_nearly_ours_is_an_error(block, cause):
    with pytest.raises(SourceError, match=cause) as raised:
        claim_text("a.md", f"Words.\n\n{block}")
    assert (raised.value.file, raised.value.line) == ("a.md", 3)


def test_a_block_nested_past_the_limit_is_not_skipped():
    def nested(depth):
        return "".join(f"{'>' * depth}{line}\n" for line in ("```verify", "x = 1", "```"))

    assert claim_text("a.md", nested(NESTING - 1)).split() == ["x", "=", "1"]
    with pytest.raises(SourceError, match="deeper than the limit"):
        claim_text("a.md", nested(NESTING + 5))


def test_blocks_form_one_module_that_may_quote_its_own_lesson(course):
    course.write(
        "a.md",
        "```verify\nfrom verify import claim, quote, show\n```\n\nA pile of 20 is lost.\n\n<!--\n"
        '```verify\n@claim(source=quote("a.md", "a pile of <<n>> is lost"))\n'
        'def lost(n: int):\n    """A pile of 8 is lost."""\n    show(n % 4 == 0)\n```\n-->\n',
    )
    (claim,) = discover(["a.md"]).claims.values()
    assert (claim.id, claim.span.line) == ("a.md::lost", 10)
    assert tie(claim, course.root).values == (20,)
