"""`gridviz compare`."""

from collections.abc import Callable
from typing import Annotated

import typer

from gridviz.cli import options, output
from gridviz.cli.generate import seed_or_random
from gridviz.core.language import say


def compare_command() -> Callable[..., None]:
    def command(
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
        speed: Annotated[float, options.speed()] = 4,
        at: Annotated[int | None, options.at()] = None,
        plain: Annotated[bool, options.plain()] = False,
        json: Annotated[bool, options.json()] = False,
        export: Annotated[str | None, options.export()] = None,
        steps: Annotated[str | None, options.steps()] = None,
        lang: Annotated[str | None, options.lang()] = None,
    ) -> None:
        from gridviz.cli import case_files, compare_report
        from gridviz.cli.comparing import compared, method_of
        from gridviz.cli.debugging import Outlet
        from gridviz.cli.judging import count_of
        from gridviz.compare.comparing import Comparer
        from gridviz.compare.request import Request
        from gridviz.judge.languages import Toolchain

        with output.reporting_errors():
            outlet = Outlet.chosen(speed, at, plain, json, export, steps)
            request = Request(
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
                case_files.make_folder(save)
            with Comparer(request) as comparer:
                method = method_of(comparer)
                contrast = outlet.present(compared(comparer), method)
                game, trial = contrast.result.job.game, contrast.trial
                saved = case_files.save(game, trial.problem, save) if trial and save else None
                if json:
                    output.print_json(compare_report.to_json(contrast) | {"saved": saved})
                elif not trial:
                    compare_report.show(contrast, request)
                elif saved:
                    compare_report.tell_saved(saved)
        raise typer.Exit(output.WRONG_SOLUTION if contrast.is_wrong else 0)

    return command
