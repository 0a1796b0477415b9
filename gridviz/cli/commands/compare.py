"""`gridviz compare`."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer

from gridviz.cli import options, output, report
from gridviz.cli.as_json.compare import comparison_json
from gridviz.cli.departure import show_departure
from gridviz.cli.judging import exit_with, tell_numbering, warn_beside_report, warn_of_caveats
from gridviz.cli.presentation import Presentation, with_departure_options
from gridviz.cli.progress import progress_bar
from gridviz.compare.comparing import Comparer
from gridviz.compare.diagnosis import CompareDiagnosis
from gridviz.compare.request import CompareRequest
from gridviz.core.language import printable, say
from gridviz.core.matching import USUAL_TOLERANCE
from gridviz.judge.languages import Toolchain
from gridviz.judge.outcome import Verdict
from gridviz.judge.saved import make_folder, save_case
from gridviz.player.compare.replay import CompareReplay
from gridviz.player.compare.words import files
from gridviz.player.debug.rerun import Method


def make_command() -> Callable[..., None]:
    @with_departure_options
    def command(
        shown: Presentation,
        program: Annotated[str, options.solution("PROGRAM")],
        reference: Annotated[
            str,
            typer.Argument(
                metavar="REFERENCE", help=say("An accepted program, in any of those languages.")
            ),
        ],
        paths: Annotated[
            list[str] | None,
            typer.Argument(
                metavar="INPUT_OR_FOLDER",
                help=say("The problem's samples: files, or folders of .in and .out pairs."),
            ),
        ] = None,
        generator: Annotated[
            str | None,
            typer.Option(
                metavar="PROGRAM",
                help=say("Make inputs with this, which gets a seed as its argument."),
            ),
        ] = None,
        tolerance: Annotated[float, options.tolerance()] = USUAL_TOLERANCE,
        cases: Annotated[int | None, options.cases()] = None,
        seed: Annotated[int | None, options.seed()] = None,
        timeout: Annotated[float, options.timeout()] = options.USUAL_TIMEOUT,
        save: Annotated[str | None, options.save()] = None,
        python: Annotated[str | None, options.python()] = None,
        run: Annotated[str | None, options.command()] = None,
    ) -> None:
        request = CompareRequest(
            program,
            reference,
            paths or (),
            generator,
            cases,
            options.seed_or_random(seed),
            timeout,
            Toolchain(python, run),
            tolerance,
        )
        if save is not None:
            make_folder(save)
        with output.outlasting_readers(), Comparer(request) as comparer:
            diagnosis = _compared(comparer)
            if diagnosis.trial:
                method = Method(CompareReplay, comparer.settle, partial(_compared, comparer))
                diagnosis = show_departure(shown, diagnosis, method)
            result, failure = diagnosis.result, diagnosis.result.finding.failure
            saved = save_case(result.job.game, failure.problem, save) if failure and save else None
            if diagnosis.verdict == Verdict.PASSED:
                warn_of_caveats(result)
            elif not diagnosis.trial:
                warn_beside_report(result, shown.json)
            if shown.json:
                output.print_json(comparison_json(diagnosis) | {"saved": saved})
            elif diagnosis.verdict == Verdict.PASSED:
                _print_no_difference(diagnosis, request)
            elif not diagnosis.trial:
                report.show(result, saved, reference=files(diagnosis).theirs)
            if saved and not shown.json:
                output.inform(say("Saved the input as {name}.", name=printable(saved)))
        raise exit_with(diagnosis.verdict)

    return command


def _compared(comparer: Comparer, before: CompareDiagnosis | None = None) -> CompareDiagnosis:
    with progress_bar() as progress:
        diagnosis = comparer.compare(progress, before)
    for solution in (diagnosis.result.solution, diagnosis.reference):
        tell_numbering(solution)
    if diagnosis.trial:
        warn_of_caveats(diagnosis.result)
    return diagnosis


def _print_no_difference(diagnosis: CompareDiagnosis, request: CompareRequest) -> None:
    result = diagnosis.result
    trials, (yours, theirs) = result.finding.trials, files(diagnosis)
    given = sum(trial.problem.path is not None for trial in trials)
    made, seed = len(trials) - given, result.plan.seed
    others = say("{count:,} varied", count=made)
    if request.generator is not None:
        others = say("{count:,} from your generator", count=made)
    print(say("No difference was found between {yours} and {theirs}.", yours=yours, theirs=theirs))
    print(
        say(
            "Inputs: {given:,} given, {others} (--seed {seed}).",
            given=given,
            others=others,
            seed=seed,
        )
    )
    print(say("That is no proof: they may differ on an input unlike these."))
