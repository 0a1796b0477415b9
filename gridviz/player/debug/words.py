"""What is said about a diagnosis, on the screen and in plain text alike."""

from gridviz.core.grid import CellNamer
from gridviz.core.language import printable, say
from gridviz.diagnose import prints
from gridviz.diagnose.cause import ChainLink
from gridviz.diagnose.comparison import Comparison
from gridviz.diagnose.departure import Kind
from gridviz.diagnose.diagnosis import Diagnosis
from gridviz.diagnose.words import describe
from gridviz.judge.outcome import Verdict
from gridviz.judge.words import actual_words, difference_words, expected_words


def departure(diagnosis: Diagnosis, name: CellNamer) -> str:
    """What happens where the two part; or, if there is no such step, why not."""
    if diagnosis.comparison and _misses_the_end(diagnosis.comparison):
        return say(
            "Your program plays this step too, but stops without seeing that it ends the game."
        )
    if diagnosis.departure:
        return describe(diagnosis.departure, name)
    if diagnosis.trial and not diagnosis.trial.failed:
        return say("Nothing fails on this case.")
    if diagnosis.comparison:
        return say("No difference was seen for as long as the program was followed.")
    return say("The program's states could not be recovered, so this is the right game alone.")


def _misses_the_end(comparison: Comparison) -> bool:
    """It stops a pass short, if it looks for the end only at the top of the next one."""
    run, found = comparison.run, comparison.departure
    if not (found and found.kind == Kind.STOPS_EARLY and found.step == run.last > 0):
        return False
    state = comparison.states.get(run.last, {})
    now, before = ({a: run.expected(a, step) for a in state} for step in (run.last, run.last - 1))
    return state == now != before


def outcome(diagnosis: Diagnosis) -> str:
    """Both answers."""
    trial, passed = diagnosis.trial, diagnosis.result.passed
    assert trial
    answer = expected_words(trial)
    if trial.verdict != Verdict.PASSED:
        actual = actual_words(trial, diagnosis.result.job.timeout)
        both = say("Expected: {expected}. Actual: {actual}.", expected=answer, actual=actual)
        return f"{difference_words(trial)} {both}".lstrip()
    if diagnosis.departure:
        return say("Its answer, {answer}, is right only by luck.", answer=answer)
    if trial.problem.judged_whole:
        if passed:
            return say("The program's output is right.")
        return say("Its output is right, but it fails other cases.")
    if passed:
        return say("The program prints {answer}, which is right.", answer=answer)
    return say("It prints {answer}, which is right, but it fails other cases.", answer=answer)


def cause(diagnosis: Diagnosis) -> str:
    """Empty where no cause is looked for: the program is right, or cannot be recorded."""
    found = diagnosis.cause
    if found is None:
        return say("The cause was not found.") * diagnosis.seeks_cause
    source = printable(diagnosis.result.solution.line(found.line).strip())
    if found.is_missing and found.edit:
        return say("Confirmed cause: A statement is missing next to line {line}.", line=found.line)
    if found.is_missing:
        return say("Likely cause: A statement is missing next to line {line}.", line=found.line)
    if found.edit:
        return say("Confirmed cause, line {line}: {source}", line=found.line, source=source)
    return say("Likely cause, line {line}: {source}", line=found.line, source=source)


def no_edit(diagnosis: Diagnosis) -> str:
    """What follows a cause that the search for an edit could not confirm."""
    if diagnosis.no_edit == "out of time":
        return say(" (edit search timed out)")
    return say(" (no edit found)") if diagnosis.no_edit else ""


def edit(diagnosis: Diagnosis) -> str:
    """Empty if none was found."""
    found = diagnosis.cause
    if not (found and found.edit):
        return ""
    # A missing statement makes two lines of one.
    text = "  /  ".join(printable(part.strip()) for part in found.edit.text.splitlines())
    return say("Line {line} could be: {text}", line=found.line, text=text)


def link(each: ChainLink) -> str:
    return printable(": ".join(filter(None, (each.reason.rstrip("."), each.values))))


def notes(diagnosis: Diagnosis) -> list[str]:
    mistakes = diagnosis.model.mistakes if diagnosis.model else ()
    found = [f"{mistake.id}: {mistake.rule} {mistake.habit}" for mistake in mistakes]
    for fault in diagnosis.result.faults:
        place = say("line {line}", line=fault.line) + ": " if fault.line else ""
        found.append(place + printable(fault.message))
    if hint := diagnosis.result.hint:
        found.append(hint.message)
    found += filter(None, [diagnosis.obstacle])
    if not diagnosis.traced:
        found += prints.advice(diagnosis.result.solution.suffix, diagnosis.result.job.game.fields)
    return found


def filled_in() -> str:
    return say("? marks what was not found in your program, and is only filled in.")
