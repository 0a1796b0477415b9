"""`gridviz compare`."""

from collections.abc import Callable
from typing import Annotated

import typer

from gridviz.cli import options, output
from gridviz.cli.generate import seed_or_random
from gridviz.cli.presenting import Presentation, presenting_departure
from gridviz.core.language import say


def compare_command() -> Callable[..., None]:
    @presenting_departure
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
        cases: Annotated[int | None, options.cases()] = None,
        seed: Annotated[int | None, options.seed()] = None,
        timeout: Annotated[float, options.timeout()] = 5,
        save: Annotated[str | None, options.save()] = None,
        python: Annotated[str | None, options.python()] = None,
        run: Annotated[str | None, options.command()] = None,
    ) -> None:
        from gridviz.cli import compare_report
        from gridviz.cli.comparing import compared, method_of
        from gridviz.cli.debugging import present
        from gridviz.cli.judging import count_of
        from gridviz.compare.comparing import Comparer
        from gridviz.compare.request import CompareRequest
        from gridviz.judge.languages import Toolchain
        from gridviz.judge.saved import make_folder, save_case

        request = CompareRequest(
            program,
            reference,
            paths or (),
            generator,
            count_of(cases),
            seed_or_random(seed),
            timeout,
            Toolchain(python, run),
        )
        if save is not None:
            make_folder(save)
        with Comparer(request) as comparer:
            method = method_of(comparer)
            diagnosis = present(shown, compared(comparer), method)
            game, trial = diagnosis.result.job.game, diagnosis.trial
            saved = save_case(game, trial.problem, save) if trial and save else None
            if shown.json:
                output.print_json(compare_report.to_json(diagnosis) | {"saved": saved})
            elif not trial:
                compare_report.show(diagnosis, request)
            elif saved:
                compare_report.tell_saved(saved)
        raise typer.Exit(output.WRONG_SOLUTION if diagnosis.is_wrong else 0)

    return command
