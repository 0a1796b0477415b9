"""What is said about a diagnosis, on the screen and in plain text alike."""

from gridviz.align.comparison import Comparison
from gridviz.align.divergence import Kind
from gridviz.blame.blame import ChainLink
from gridviz.core.grid import CellNamer
from gridviz.core.language import printable, say
from gridviz.games.base.simulation import Game
from gridviz.judge.words import actual_words, difference_words, expected_words
from gridviz.pipeline.report import Report
from gridviz.processes.outcome import Verdict
from gridviz.repair.search import StoppedBecause
from gridviz.trace import printing as prints
from gridviz.view.sides.game_words import describe


def divergence(report: Report, name: CellNamer) -> str:
    """What happens where the two part; or, if there is no such step, why not."""
    if report.comparison and _misses_the_end(report.comparison):
        return say(
            "Your program plays this step too, but stops without seeing that it ends the game."
        )
    if report.divergence:
        return describe(report.divergence, name)
    if report.trial and not report.trial.failed:
        return say("Nothing fails on this case.")
    if report.comparison:
        return say("No difference was seen for as long as the program was followed.")
    return say("The program's states could not be recovered, so this is the right game alone.")


def _misses_the_end(comparison: Comparison) -> bool:
    """It stops a pass short, if it looks for the end only at the top of the next one."""
    run, found = comparison.run, comparison.divergence
    if not (found and found.kind == Kind.STOPS_EARLY and found.step == run.last > 0):
        return False
    state = comparison.states.get(run.last, {})
    now, before = ({a: run.expected(a, step) for a in state} for step in (run.last, run.last - 1))
    return state == now != before


def outcome(report: Report) -> str:
    """Both answers."""
    trial, passed = report.trial, report.result.passed
    assert trial
    answer = expected_words(trial)
    if trial.verdict != Verdict.PASSED:
        actual = actual_words(trial, report.result.job.timeout)
        both = say("Expected: {expected}. Actual: {actual}.", expected=answer, actual=actual)
        return f"{difference_words(trial)} {both}".lstrip()
    if report.divergence:
        return say("Its answer, {answer}, is right only by luck.", answer=answer)
    if trial.case.judged_whole:
        if passed:
            return say("The program's output is right.")
        return say("Its output is right, but it fails other cases.")
    if passed:
        return say("The program prints {answer}, which is right.", answer=answer)
    return say("It prints {answer}, which is right, but it fails other cases.", answer=answer)


def cause(report: Report) -> str:
    """The cause, or else the suspects. Empty if the program is right, or cannot be recorded."""
    if line := report.cause:
        source = _source(report, line)
        if not report.edit:
            return say("Cause, line {line}: {source}", line=line, source=source)
        if _lacks_a_statement(report):
            return say("Confirmed cause: A statement is missing next to line {line}.", line=line)
        return say("Confirmed cause, line {line}: {source}", line=line, source=source)
    if report.suspects:
        return say("Cause unknown. Suspects: {lines}", lines=", ".join(_suspects(report)))
    if report.mistaken:
        names = ", ".join(mistake.id for mistake in report.mistaken.mistakes)
        return say("The mistake is {name}. Its line is unknown.", name=names)
    return say("The cause was not found.") * (report.seeks_cause and not report.hint)


def quoted_suspects(report: Report) -> list[str]:
    """Each suspect with its source, unless the cause is known."""
    lines = () if report.cause else report.suspects
    return [f"{say('line {line}', line=line)}  {_source(report, line)}" for line in lines]


def _suspects(report: Report) -> list[str]:
    places = [say("line {line}", line=line) for line in report.suspects]
    if _lacks_a_statement(report):
        places[0] = say("a statement missing near line {line}", line=report.suspects[0])
    return places


def _lacks_a_statement(report: Report) -> bool:
    return report.blame is not None and report.blame.is_missing


def _source(report: Report, line: int) -> str:
    return printable(report.result.solution.line(line).strip())


def no_edit(report: Report) -> str:
    """Why the search for an edit confirmed no cause, to follow the sentence on the cause."""
    if report.hint:
        return ""
    return {
        StoppedBecause.BUDGET: say(" (no fix within the budget)"),
        StoppedBecause.WATCHDOG: say(" (the search took too long)"),
        StoppedBecause.EXHAUSTED: say(" (no edit found)"),
    }.get(report.stopped_because or StoppedBecause.FIXED, "")


def edit(report: Report) -> str:
    """The edit that mends the program. Empty if none was found."""
    if not (found := report.edit):
        return ""
    # A missing statement makes two lines of one.
    text = "  /  ".join(printable(part.strip()) for part in found.text.splitlines())
    return say("Line {line} could be: {text}", line=found.line, text=text)


def link(each: ChainLink) -> str:
    return printable(": ".join(filter(None, (each.reason.rstrip("."), each.values))))


def notes(report: Report) -> list[str]:
    mistakes = report.mistaken.mistakes if report.mistaken else ()
    found = [f"{mistake.id}: {mistake.rule} {mistake.habit}" for mistake in mistakes]
    for fault in report.result.faults:
        place = say("line {line}", line=fault.line) + ": " if fault.line else ""
        found.append(place + printable(fault.message))
    if hint := report.result.hint:
        found.append(hint.message)
    found += filter(None, [report.obstacle])
    if not report.traced and isinstance(game := report.problem.reference, Game):
        found += prints.advice(report.result.solution.suffix, game.fields)
    return found


def filled_in() -> str:
    return say("? marks what was not found in your program, and is only filled in.")
