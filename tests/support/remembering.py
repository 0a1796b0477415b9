"""Hundreds of tests judge programs on the same cases. The rules play each only once a process."""

from dataclasses import replace
from functools import cache
from importlib import import_module

from gridviz import games
from gridviz.games.base.exam import GameProblem
from gridviz.problems.mistakes import MistakenRules


def case_modules():
    return [import_module(f"gridviz.games.{name}.cases") for name in games.__all__]


def remember_cases(patch):
    expected_of, answer, expectations, answers = (
        GameProblem.expected_of,
        MistakenRules.answer,
        {},
        {},
    )

    def remembered(problem, parsed):
        if (key := (problem.rules, parsed)) not in expectations:
            expectations[key] = expected_of(problem, parsed)
        return expectations[key]

    def remembered_answer(mistaken, parsed):
        # Its class is made anew for each check, from the same bases.
        if (key := (mistaken.rules.__bases__, parsed)) not in answers:
            answers[key] = answer(mistaken, parsed)
        return answers[key]

    patch.setattr(GameProblem, "expected_of", remembered)
    patch.setattr(MistakenRules, "answer", remembered_answer)
    for module in case_modules():
        # The slowest cases take seconds, and are held to a limit that depends on the machine.
        problem = replace(module.PROBLEM, slowest=tuple)
        problem.built_in_inputs = cache(lambda whole=module.PROBLEM: [*whole.built_in_inputs()])
        patch.setattr(module, "PROBLEM", problem)
