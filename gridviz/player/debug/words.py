"""What is said about a diagnosis, on the screen and in plain text alike."""

from gridviz.core.grid import CellNamer
from gridviz.core.language import printable, say
from gridviz.diagnose import prints
from gridviz.diagnose.blame import ChainLink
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
    """The cause, or else the suspects. Empty if the program is right, or cannot be recorded."""
    if line := diagnosis.cause:
        source = _source(diagnosis, line)
        if not diagnosis.edit:
            return say("Cause, line {line}: {source}", line=line, source=source)
        if _lacks_a_statement(diagnosis):
            return say("Confirmed cause: A statement is missing next to line {line}.", line=line)
        return say("Confirmed cause, line {line}: {source}", line=line, source=source)
    if diagnosis.suspects:
        return say("Cause unknown. Suspects: {lines}", lines=", ".join(_suspects(diagnosis)))
    if diagnosis.model:
        names = ", ".join(mistake.id for mistake in diagnosis.model.mistakes)
        return say("The mistake is {name}. Its line is unknown.", name=names)
    return say("The cause was not found.") * (diagnosis.seeks_cause and not diagnosis.hint)


def quoted_suspects(diagnosis: Diagnosis) -> list[str]:
    """Each suspect with its source, unless the cause is known."""
    lines = () if diagnosis.cause else diagnosis.suspects
    return [f"{say('line {line}', line=line)}  {_source(diagnosis, line)}" for line in lines]


def _suspects(diagnosis: Diagnosis) -> list[str]:
    places = [say("line {line}", line=line) for line in diagnosis.suspects]
    if _lacks_a_statement(diagnosis):
        places[0] = say("a statement missing near line {line}", line=diagnosis.suspects[0])
    return places


def _lacks_a_statement(diagnosis: Diagnosis) -> bool:
    return diagnosis.blame is not None and diagnosis.blame.is_missing


def _source(diagnosis: Diagnosis, line: int) -> str:
    return printable(diagnosis.result.solution.line(line).strip())


def no_edit(diagnosis: Diagnosis) -> str:
    """Why the search for an edit confirmed no cause, to follow the sentence on the cause."""
    if diagnosis.hint or not diagnosis.no_edit:
        return ""
    is_late = diagnosis.no_edit == "out of time"
    return say(" (edit search timed out)") if is_late else say(" (no edit found)")


def edit(diagnosis: Diagnosis) -> str:
    """The edit that mends the program. Empty if none was found."""
    if not (found := diagnosis.edit):
        return ""
    # A missing statement makes two lines of one.
    text = "  /  ".join(printable(part.strip()) for part in found.text.splitlines())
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
