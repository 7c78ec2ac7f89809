import pytest

from verify.language.source import SourceError

ROWS = ((3, True), (4, False), (5, True))


def tabular(body, begin="{tabular}{|c|p{2cm}|}"):
    return f"\\begin{begin}\n{body}\n\\end{begin[: begin.index('}') + 1]}\n"


@pytest.mark.parametrize(
    ("name", "lesson"),
    [
        ("a.md", "| Pile | Result |\n|---|---|\n| 3 | W |\n| 4 | L |\n| 5 | W |"),
        ("a.md", "Words.\nPile|Result\n-:|:-:\n3|W\n4|L\n5|W\nTable: 3 small piles\n"),
        (
            "a.md",
            "  | **Pile** | Result\n  | :-- | --\n  | $3$ | *win* |\n  four | loss\n  |5|N|  ",
        ),
        ("a.md", "> - | Pile | R |\n>   |-|-|\n>   | 3 | ✓ |\n>   | 4 | ✗ |\n>   | 5 | ✓ |"),
        ("a.md", "|Pile|R|\n\n|-|-|\n\n|3|W|\n\n\n|4|L|\n| | |\n|5|W|\n\nSo $|x|$ is | odd.\n"),
        ("a.md", "|Pile|R|\n|-|-|\n|3|W|\n<!-- |9|W| -->\n|4|L| <!-- sure -->\n|5|W|\n# Next"),
        ("a.md", "|Pile|R|\n|-|-|\n|3|W|\n|4|L|\n|5|W|\n\n|1|2|\n|-|-|\n|6|W|"),
        ("a.md", "|Pile|R|\n|-|-|\n|3|W|\n|4|L|\n|5|W|\n\nThen:\n\n|1|2|\n|-|-|\n|6|W|"),
        ("a.md", "Pile   Result\n----   ------\n   3   W\n   4   L\n   5   W\n\n: Small piles"),
        (
            "a.md",
            "--------\nPile  The\n      end\n----  ---\n3     W\n\n4     L\n\n5     W\n--------",
        ),
        ("a.md", "```{csv-table}\n:header-rows: 1\nPile, R\n3, W\n4, L\n5, W\n```"),
        (
            "a.md",
            "```{list-table} Piles\n:header-rows: 1\n\n* - Pile\n  - R\n"
            "* - 3\n  - W\n* - 4\n  - L\n* - 5\n  - W\n```",
        ),
        ("a.md", "```text\nPile\tResult\n3\tW\n4\tL\n5\tW\n```"),
        ("a.md", "|Pile|$|x|$|\n|-|-|\n|3|W|\n|4|L|\n|5|W|"),
        (
            "a.md",
            "<table>\n<tr><th>Pile<th>R\n\n<tr><td>3<td>W<tr><td>4<td>L<tr><td>5<td>W</table>",
        ),
        ("a.md", "Pile\tResult\n3\tW\n4\tL\n5\tW\n"),
        ("a.md", "$$\n" + tabular("Pile&R\\\\3&W\\\\4&L\\\\5&W", "{array}{c|c}") + "$$"),
        ("a.txt", "Table 1:\tPiles\nPile\tResult\n3\tW\n4\tL\n5\tW\nThat is all.\n"),
        ("a.txt", "Piles\t\t\n\tPile\t\tResult\t\n----\t---\n\n\t3 \t W\n\t\t\n4\tL\n\n5\tW"),
        ("a.txt", "Pile\tResult\n3\tW\n4\tL\n5\tW\n\nHeap\tResult\n6\tW\n\n1.\tNext step"),
        ("a.txt", 'Pile\tResult\n"3"\t"W"\n"4"\t"L"\n"5"\t"W"\n'),
        ("a.txt", "+---+---+\n|Pile|R|\n+===+===+\n|3|W|\n+---+---+\n|4|L|\n|5|W|\n+---+---+"),
        ("a.txt", "|Pile|R|\n|-|-|\n|3|W|\n|--|--|\n\n|4|L|\n|--|--|\n|5|W|\n|--|--|"),
        ("a.tex", tabular("\\hline Pile & R \\\\ \\hline\n3 & W \\\\\n4 & L\\\\[2pt]\n5 & W")),
        (
            "a.tex",
            tabular(
                "\\toprule\n\\multicolumn{2}{c}{Small}\\\\\n"
                "\\textbf{Pile} & \\multicolumn{1}{c}{R \\& D}\\\\ \\cmidrule(lr){1-2}\n"
                "$3$ & W \\\\ % 9 & W \\\\\n\n\\rowcolor{gray}4 &\n L \\\\ \\addlinespace\n"
                "5 & \\textsc{w} \\tabularnewline\n\\bottomrule",
                "{tabularx}{\\linewidth}{@{}l*{1}{X}@{}}",
            ),
        ),
        (
            "a.tex",
            tabular(
                "\\caption{Piles}\\label{t}\\\\\nPile & R \\\\ \\endfirsthead\nPile & R \\\\\n"
                "\\endhead \\multicolumn{2}{r}{continued}\\\\ \\endfoot \\endlastfoot\n"
                "3 & W \\\\ 4 & L \\\\ 5 & W \\\\",
                "{longtable}[c]{ll}",
            ),
        ),
    ],
)
def test_the_way_of_typing_changes_nothing(course, name, lesson):
    assert course.table(name, lesson).values == (ROWS,)


@pytest.mark.parametrize(
    ("lesson", "row", "rows"),
    [
        (
            "Pile\tR\n(0, 1)\t[3]\n1, 2\t-",
            "tuple[tuple[int, int], list[int]]",
            (((0, 1), (3,)), ((1, 2), ())),
        ),
        (
            "Pile\tR\n1\t(0, 1)\n2\tnone",
            "tuple[int, list[tuple[int, int]]]",
            ((1, ((0, 1),)), (2, ())),
        ),
        ("Pile\tR\nW\tfirst\nD\tsecond\nL\t1,000", "tuple[int, int]", ((1, 1), (0, 2), (-1, 1000))),
        ("Pile\t0\t1\t2\n\n1\t3\t4\t5", "list[int]", ((1, 3, 4, 5),)),
        ("|Pile|R|\n|-|-|\n|1|Al|", "tuple[int, str]", ((1, (65, 108)),)),
        ("|Pile|\n|-|\n|1|\n|2|", "int", (1, 2)),
        ("|Pile|\n|-|\n|(1, 2)|", "tuple[int, int]", ((1, 2),)),
        (
            "|Pile|R|\n|-|-|\n|1|2|\n|-|-|\n|3|-|",
            "tuple[list[int], list[int]]",
            (((1,), (2,)), ((), ()), ((3,), ())),
        ),
    ],
)
def test_rows_and_cells_follow_the_type(course, lesson, row, rows):
    assert course.table("a.md", lesson, row).values == (rows,)


@pytest.mark.parametrize(
    ("name", "lesson", "cause"),
    [
        ("a.md", "|Pile|R|\n|-|-|\n|3|W|\n|4|maybe|", '"maybe" in column 2 as bool'),
        ("a.md", "|Pile|R|\n|-|-|\n|3|W|\n|4|L|W|", "has 2 cells, but the row has 3"),
        ("a.md", "|Pile|R|\n|-|-|\n|3|W|\n|4|", "the row has 1"),
        ("a.md", "|Pile|R|\n|-|-|\n|3|W|\n||L|", "in column 1"),
        ("a.md", "|Pile|R|\n|-|-|\n|3|W|\n4 L", "the row has 1"),
        ("a.md", "|Pile|R|\n|-|-|\n|3|W|\nand then\n|5|W|", "the row has 1"),
        ("a.md", "|Pile|R|\n|-|-|\n|3|W|\nand\nthen\n|5|W|", "the row has 1"),
        ("a.md", "|Pile|R|\n|-|-|\n|3|W|\n4 maybe", "the row has 1"),
        ("a.md", "|Pile|R|\n|-|-|\n|3|W|\n|-|-|\n|5|W|", "in column 1"),
        ("a.txt", "Pile\tR\n3\tW\n\nfuor\tL", '"fuor" in column 1'),
        ("a.txt", "Pile\tR\n3\tW\n\n4\tL\tW", "the row has 3"),
        ("a.txt", "Pile\tR\n3\tW\n\n4    L\n\n5\tW", "the row has 1"),
        ("a.txt", "Pile\tR\n\n3\tW\n4    L", "the row has 1"),
        ("a.txt", "Pile\tR\n\n3\tW\n4.\tmaybe", "in column 1"),
        ("a.tex", tabular("Pile & R\\\\\n3 & W\\\\\n4 & L\n5 & W"), "the row has 3"),
        ("a.tex", tabular("Pile & R\\\\\n3 & W\\\\\n\\multicolumn{2}{c}{4}"), "is merged"),
    ],
)
def test_a_damaged_row_is_an_error_not_a_shorter_table(course, name, lesson, cause):
    with pytest.raises(SourceError, match=cause) as raised:
        course.table(name, lesson)
    assert (raised.value.file, raised.value.line) == (name, 4)
    assert raised.value.cause.startswith("row 2 of the table")


@pytest.mark.parametrize(
    ("name", "lesson", "cause"),
    [
        ("a.md", "|Pile|R|\n|-|-|\n", "has no rows"),
        ("a.tex", "\\begin{tabular}{ll} Pile & R \\\\ 3 & W \\\\", "has no \\\\end"),
        ("a.md", "|Piles|R|\n|-|-|\n|3|W|", 'its tables are:\n  a.md:1  "Piles . R"'),
        ("a.md", "<!--\n|Pile|R|\n|-|-|\n|3|W|\n-->", "has no table"),
    ],
)
def test_tables_that_cannot_be_read(course, name, lesson, cause):
    with pytest.raises(SourceError, match=cause):
        course.table(name, lesson)


def test_nth_chooses_among_tables_with_one_header(course):
    lesson = "Pile\tResult\n3\tW\n\nPile\tResult\n4\tL\n"
    second = course.table("a.txt", lesson, header="pile | result", nth=2)
    assert second.values == (((4, False),),)
    assert (second.passages[0].line, second.passages[0].end_line) == (4, 5)
    assert [(row.line, row.text) for row in second.rows["rows"]] == [(5, "4 | L")]
    with pytest.raises(SourceError, match=r"choose with nth=1 to nth=2:\n  a.txt:1 .*\n  a.txt:4"):
        course.table("a.txt", lesson)
    with pytest.raises(SourceError, match="nth=3 is not between 1 and 2"):
        course.table("a.txt", lesson, nth=3)


@pytest.mark.parametrize(
    ("lesson", "options", "rows"),
    [
        ("|a|b|c|\n|-|-|-|\n|1|x|2|", "'a', columns=['c', 'a']", ((2, 1),)),
        ("|a|1|2|\n|-|-|-|\n|b|3|4|", "'b', sideways=True", ((1, 3), (2, 4))),
        ("1\t2\n3\t4", "'2', header=False", ((1, 2), (3, 4))),
        ("1\t2\n3\t4", "'2', header=True", ((3, 4),)),
        ("a\t1\n2\t3", "header='1'", ((2, 3),)),
    ],
)
def test_options_choose_the_cells(course, lesson, options, rows):
    source = f"table('../a.md', {options}, into='rows')"
    tied = course.read("a.md", lesson, source, "rows: list[tuple[int, int]]")
    assert tied.values == (rows,)
    for cell in tied.readings:
        assert lesson[cell.start : cell.end] == str(rows[cell.path[0]][cell.path[1]])


@pytest.mark.parametrize(
    ("lesson", "options", "cause"),
    [
        ("1\t2\n3\t4", "'2'", "header=True or header=False"),
        ("|a|b c|\n|-|-|\n|1|2|", "'a', columns=['a', 'b']", 'no column has "b"'),
        ("|a|a|\n|-|-|\n|1|2|", "'a', columns=['a']", "more than one column"),
        ("a\tb\tc\n1\t\t2", "'a', columns=['a', 'b']", 'cannot read "" in column 2'),
        ("|a|1|2|\n|-|-|-|\n|b|3|", "'a', sideways=True", "column 2 of the table"),
        ("|a|b|\n|-|-|\n|1|$n$|", "'a'", "is a variable"),
    ],
)
def test_a_table_is_never_guessed_at(course, lesson, options, cause):
    source = f"table('../a.md', {options}, into='rows')"
    with pytest.raises(SourceError, match=cause):
        course.read("a.md", lesson, source, "rows: list[tuple[int, int]]")
