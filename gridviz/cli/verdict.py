"""What `check` has found, for a person."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from gridviz.cli.options import USUAL_TIMEOUT, chosen_language
from gridviz.core.installation import gridviz_command
from gridviz.core.language import current_language, printable, say
from gridviz.core.shell import as_argument
from gridviz.games.base.mistakes import parting_step
from gridviz.games.base.simulation import Game
from gridviz.judge.job import Result
from gridviz.judge.words import actual_words, difference_words, expected_words
from gridviz.problems.cases import Trial
from gridviz.problems.caveats import Rejection
from gridviz.problems.saved import file_of
from gridviz.processes.outcome import Verdict
from gridviz.render.lines import shorten, wrap

_MOST_LINES = 30
_WIDEST = 100
_GOOD, _BAD, _DOUBTFUL, _ACCENT = "bold green", "bold red", "bold yellow", "bold cyan"


def show(result: Result, saved: str | None = None, *, reference: str = "") -> None:
    """`reference` names the program that stood in for the rules, if one did."""
    console = Console(soft_wrap=True, highlight=False)
    report = _Printout(result, min(console.width, _WIDEST), reference)
    for line in list(report.lines(saved)):
        console.print(line)


def _verdict_words(verdict: Verdict) -> str:
    return {
        Verdict.PASSED: say("Passed"),
        Verdict.REJECTED: say("Rejected"),
        Verdict.WRONG_ANSWER: say("Wrong answer"),
        Verdict.RUNTIME_ERROR: say("Runtime error"),
        Verdict.TIME_LIMIT: say("Time limit exceeded"),
        Verdict.MEMORY_LIMIT: say("Memory limit exceeded"),
        Verdict.OUTPUT_LIMIT: say("Output limit exceeded"),
        Verdict.COMPILE_ERROR: say("Compile error"),
    }[verdict]


class _Printout:
    """Everything is `Text`, so nothing of the user's is ever read as markup."""

    def __init__(self, result: Result, width: int, reference: str) -> None:
        self.result = result
        self.width = width
        self.reference = reference

    def lines(self, saved: str | None) -> Iterator[Text]:
        result = self.result
        yield Text.assemble(self._headline(), "  ", printable(result.job.path))
        if result.compile_error is not None:
            yield from self._quoted(result.solution.with_places(result.compile_error))
        elif failure := result.finding.failure:
            yield from (
                self._overrun(failure, saved) if result.finding.overrun else self._case(failure)
            )
            yield from self._diagnosis(failure)
            yield from self._caveats()
            if result.failure_to_trace:
                yield from self._commands(failure, saved)
        elif result.verdict == Verdict.REJECTED:
            yield from self._rejection()
        else:
            yield from self._pass()

    def _headline(self) -> tuple[str, str]:
        verdict = self.result.verdict
        if verdict == Verdict.PASSED and self.result.rejection == Rejection.MAYBE:
            return say("Right answers, but a judge may reject it"), _DOUBTFUL
        return _verdict_words(verdict), _GOOD if verdict == Verdict.PASSED else _BAD

    def _rejection(self) -> Iterator[Text]:
        count, seed = len(self.result.finding.trials), self.result.plan.seed
        news = say(
            "Its answers are right on all {count:,} cases (--seed {seed}).", count=count, seed=seed
        )
        if self.reference:
            news = say(
                "Its answers agree with {name} on all {count:,} inputs (--seed {seed}).",
                name=self.reference,
                count=count,
                seed=seed,
            )
        reasons = [each for each in self.result.caveats if each.rejection == Rejection.YES]
        catch = say("But a judge would reject it as it is.")
        if all(each.is_undefined_behaviour for each in reasons):
            catch = say("But that rests on luck: a judge's build may crash, or answer otherwise.")
        yield from self._paragraph(news, "green")
        yield from self._paragraph(catch)
        yield from self._caveats()

    def _caveats(self) -> Iterator[Text]:
        for caveat in sorted(self.result.caveats, key=lambda caveat: -caveat.rejection):
            if caveat.rejection == Rejection.YES:
                yield from self._heading(say("To mend: {name}", name=caveat.id), _DOUBTFUL)
            else:
                yield from self._heading(say("Warning: {name}", name=caveat.id), _DOUBTFUL)
            yield from self._paragraph(printable(caveat.message), indent=2)
            yield from self._table(self._source(*caveat.lines))
            if caveat.case:
                yield from self._paragraph(say("On this case:"), "dim", indent=2)
                yield from self._quoted(caveat.case.text)

    def _pass(self) -> Iterator[Text]:
        finding = self.result.finding
        yield from self._paragraph(
            say(
                "All {count:,} cases got the right answer (--seed {seed}). "
                "That is evidence, not proof.",
                count=len(finding.trials),
                seed=self.result.plan.seed,
            )
        )
        yield from self._caveats()
        yield from self._heading(say("Cases in which each rule came into play"))
        rules = finding.rules
        words = self.result.job.problem.rule_words() or {rule: rule for rule in sorted(rules)}
        for rule, meaning in words.items():
            yield Text.assemble((f"{rules[rule]:>8,}", _ACCENT), "  ", meaning)

    def _case(self, failure: Trial) -> Iterator[Text]:
        result = self.result
        count = len(result.finding.trials)
        wrong = sum(trial.failed for trial in result.finding.trials)
        yield from self._paragraph(
            say(
                "Cases failed: {wrong:,} of {count:,} (--seed {seed}).",
                wrong=wrong,
                count=count,
                seed=result.plan.seed,
            ),
            "dim",
        )
        yield from self._heading(say("The smallest failing case found"))
        yield from self._quoted(failure.case.text)
        yield Text()
        if where := difference_words(failure):
            yield from self._paragraph(where, indent=2)
        rows = {
            say("expected"): Text(expected_words(failure), _GOOD),
            say("actual"): Text(actual_words(failure, result.job.timeout), _BAD),
        }
        yield from self._table(rows | self._source(failure.outcome.line))

    def _overrun(self, failure: Trial, saved: str | None) -> Iterator[Text]:
        """The case is too large to be worth reading, so its file is named instead."""
        yield from self._heading(say("The case on which it was stopped"))
        yield Text("  " + printable(saved or file_of(self.result.job.problem, failure.case)))

    def _source(self, *lines: int | None) -> dict[str, Text]:
        solution = self.result.solution
        return {
            solution.place(line): Text(shorten(printable(solution.line(line).strip()), 2 * _WIDEST))
            for line in filter(None, lines)
        }

    def _diagnosis(self, failure: Trial) -> Iterator[Text]:
        mistaken = self.result.finding.mistaken
        if hint := self.result.hint:
            cause, clue = (
                say("The cause: {name}", name=hint.id),
                say("A clue: {name}", name=hint.id),
            )
            yield from self._heading(clue if hint.may_be_rules else cause)
            yield from self._paragraph(hint.message, indent=2)
            yield from self._table(self._source(hint.line))
            return
        if mistaken is None:
            if failure.verdict == Verdict.WRONG_ANSWER:
                yield from self._heading(say("No known mistake matches its answers."))
            return
        for mistake in mistaken.mistakes:
            yield from self._heading(say("The mistake: {name}", name=mistake.id))
            yield from self._paragraph(mistake.rule, indent=2)
            yield from self._paragraph(mistake.habit, indent=2)
        yield from self._paragraph(
            say("Playing by this gives your program's answer on every case run."), "dim", indent=2
        )

    def _commands(self, failure: Trial, saved: str | None) -> Iterator[Text]:
        job, case, mistaken = self.result.job, failure.case, self.result.finding.mistaken
        game = job.problem.reference
        assert isinstance(game, Game)
        file = saved or file_of(job.problem, case)
        named = [as_argument(file)]
        if case.number and file == case.path:
            named += ["--case", str(case.number)]
        if self.result.hint is None or self.result.hint.may_be_rules:
            step = parting_step(game, mistaken, case.parsed) if mistaken else None
            at = case.expected.steps if step is None else step
            yield from self._heading(say("Replay it from the step that matters"))
            yield _command(game.name, *named, "--at", str(at))
        yield from self._heading(say("See your program beside the rules"))
        timeout = None if job.timeout == USUAL_TIMEOUT else f"{job.timeout:g}"
        given = {"--python": job.tools.python, "--command": job.tools.command, "--timeout": timeout}
        chosen = [word for flag, value in given.items() if value for word in (flag, value)]
        yield _command("debug", game.name, as_argument(job.path), *named, *chosen)

    def _heading(self, text: str, style: str = "bold") -> Iterator[Text]:
        yield Text()
        yield Text(text, style)

    def _paragraph(self, text: str, style: str = "", indent: int = 0) -> Iterator[Text]:
        return (Text(" " * indent + line, style) for line in wrap(text, self.width - indent - 1))

    def _quoted(self, text: str) -> Iterator[Text]:
        lines = text.rstrip().split("\n")
        yield from (Text("  " + printable(line.rstrip())) for line in lines[:_MOST_LINES])
        if len(lines) > _MOST_LINES:
            yield Text("  " + say("... and {count} more", count=len(lines) - _MOST_LINES), "dim")

    def _table(self, rows: dict[str, Text]) -> Iterator[Text]:
        width = max(map(cell_len, rows), default=0)
        for label, value in rows.items():
            yield Text.assemble("  ", (label, "dim"), " " * (width - cell_len(label) + 2), value)


def _command(*words: str) -> Text:
    """A command to copy, so it is never wrapped. It speaks the language that this run does."""
    lang = [] if current_language() == chosen_language(()) else ["--lang", current_language()]
    return Text("  " + gridviz_command(*words, *lang), _ACCENT)
