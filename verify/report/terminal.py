"""A run as it happens: a line per claim, failures in full, and a summary."""

from sys import maxsize
from typing import TYPE_CHECKING, Self, TextIO

from verify.report import advice, review, words
from verify.report.record import ClaimResult, Report

if TYPE_CHECKING:
    from rich.live import Live

_STYLES = {
    "error": "bold red",
    "refuted": "bold red",
    "flawed": "bold magenta",
    "unknown": "yellow",
    "checked": "yellow",
    "cited": "cyan",
    "proved": "green",
}
_STATES = {"not ready": "bold red", "partly checked": "yellow", "ready": "green"}
_TITLE_WIDTH = 66
_BAR_WIDTH = 20


class Terminal:
    """Writes to `stream`: plain lines to a pipe, colour and progress to a terminal."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._live: Live | None = None
        self._shown: tuple[int, int, str] | None = None
        self._waiting: set[str] = set()

    def __enter__(self) -> Self:
        if self._stream.isatty():
            from rich.console import Console
            from rich.live import Live

            # No refreshing thread and no redirection: the caller may fork workers.
            self._live = Live(
                console=Console(file=self._stream),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
        return self

    def __exit__(self, *_: object) -> None:
        self._end_progress()

    def progress(self, done: int, total: int, activity: str) -> None:
        """Show a line that the next call replaces. Only a terminal gets it."""
        if self._live is None or self._shown == (done, total, activity):
            return
        from rich.text import Text

        self._shown = (done, total, activity)
        filled = min(_BAR_WIDTH * done // max(total, 1), _BAR_WIDTH)
        line = f"[{'#' * filled:.<{_BAR_WIDTH}}] {done}/{total}  {words.one_line(activity)}"
        self._live.start()
        self._live.update(
            Text(self._safe(line), "dim", no_wrap=True, overflow="crop"), refresh=True
        )

    def claim(self, result: ClaimResult) -> None:
        if len(advice.alternatives(result.blamed)) > 1:
            self._waiting.add(result.id)  # the other claims may yet tell which value is wrong
        else:
            self._claim(result)

    def _claim(self, result: ClaimResult) -> None:
        caveat = words.caveat(result)
        title = words.heading(result) + (f" ({caveat})" if caveat else "")
        verdict = f"{result.verdict:<7} ", _STYLES[result.verdict]
        place, style = words.place(result), "" if result.ok else "bold"
        # A place that wraps can be neither read nor clicked, so it gets a line of its own.
        room = self._live.console.width - len(f"{verdict[0]}  {place}") if self._live else maxsize
        if len(title) <= room:
            self._line(verdict, (f"{title:<{min(_TITLE_WIDTH, room)}}  ", style), (place, "dim"))
        else:
            self._line(verdict, (title, style))
            self._line((" " * len(verdict[0]) + place, "dim"))
        details = [] if result.ok else words.explanation(result)
        if result.blamed:
            details[0] = f"{words.place(result.blamed[0])}, read by: {words.title(result)}"
        if result.strategy:
            details.append(f"Strategy: {words.one_line(result.strategy)}")
        if result.verdict == "cited":
            details += [f"Rests on: {words.one_line(theorem)}" for theorem in result.cited]
        for detail in details:
            self._line((f"  {detail}", "dim" if result.ok else ""))

    def summary(self, report: Report) -> None:
        self._end_progress()
        for claim in (claim for claim in report.claims if claim.id in self._waiting):
            self._claim(claim)
        self._waiting.clear()
        for claim in (claim for claim in report.claims if claim.lean not in (None, "confirmed")):
            why = f" {words.one_line(claim.notes[-1])}" if claim.notes else ""
            said = f"{claim.name} ({words.place(claim)}): {words.LEAN[claim.lean or '']}.{why}"
            self._line(("lean    ", "yellow"), (said, ""))
        for problem in words.problems(report):
            where = words.place(problem)
            self._message("error", f"{where}: {problem.message}" if where else problem.message)
        for fault in report.faults:
            self._message("fault", fault)
        if report.claims or report.errors or report.faults:
            self._line()
        lessons = review.reviews(report)
        for lesson in reversed(lessons):  # the worst last, where the eye is
            self._lesson(lesson)
        if report.unjudged:
            self._line((words.UNJUDGED, "yellow"))
        totals = words.totals(report)
        self._line(
            (totals and f"{totals} ", ""),
            (review.headline(report, lessons), "bold red" if report.exit_status else "bold"),
        )

    def _lesson(self, lesson: review.Review) -> None:
        self._line(
            (f"{lesson.lesson.file} is ", ""),
            (lesson.state, _STATES[lesson.state]),
            (f": {lesson.summary}", ""),
        )
        for finding in (finding for finding in lesson.findings if finding.fails):
            quoted = words.shorten(words.one_line(finding.passage.text), 160)
            self._line((f"  {finding.place}  ", ""), (finding.label, "bold"), (f'  "{quoted}"', ""))
            if finding.kind != "uncovered":
                self._line((f"    {words.shorten(words.one_line(finding.advice), 600)}", ""))

    def _message(self, kind: str, message: str) -> None:
        first, *rest = message.split("\n")
        self._line((f"{kind:<7} ", _STYLES["error"]), (first, ""))
        for line in rest:
            self._line((f"  {line}", ""))

    def _line(self, *parts: tuple[str, str]) -> None:
        """Write one line, made of texts with their styles."""
        parts = tuple((self._safe(text), style) for text, style in parts)
        if self._live is None:
            self._stream.write("".join(text for text, _ in parts) + "\n")
            self._stream.flush()
        else:
            from rich.text import Text

            self._live.console.print(Text.assemble(*parts), soft_wrap=True)

    def _safe(self, text: str) -> str:
        """Text that neither a terminal nor a CI runner obeys, and that the stream can encode."""
        text = words.printable(text).replace("\n", "\\n").replace("##[", "##\\[")
        if text.lstrip().startswith("::"):
            text = text.replace("::", "\\::", 1)
        encoding = getattr(self._stream, "encoding", None) or "utf-8"
        return text.encode(encoding, "backslashreplace").decode(encoding)

    def _end_progress(self) -> None:
        if self._live is not None:
            self._live.stop()
            self._shown = None
