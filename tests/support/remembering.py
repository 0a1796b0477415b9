"""Hundreds of tests judge programs on the same cases. The rules play each only once a process."""

from dataclasses import replace
from functools import cache
from importlib import import_module

from gridviz import games
from gridviz.judge.problems import generated, pose, randoms

_GENERATING = ("judge.check", "judge.hints", "judge.recognise", "diagnose.follow", "diagnose.proof")
"""Not the `generate` command, whose test shows that a seed gives the same case twice."""


def exam_modules():
    return [import_module(f"gridviz.games.{name}.cases") for name in games.__all__]


def remember_cases(patch):
    for module in exam_modules():
        patch.setattr(module, "EXAM", _remembering(module.EXAM))
    ours, made = {module.EXAM.generate for module in exam_modules()}, {}

    def remembered(game, seed):
        for index, rng in enumerate(randoms(seed)):
            if (key := (game.exam.generate, seed, index)) not in made:
                made[key] = pose(game, game.exam.generate(rng))
            yield made[key]

    def generating(game, seed):
        is_ours = game.exam is not None and game.exam.generate in ours
        return (remembered if is_ours else generated)(game, seed)

    for name in _GENERATING:
        patch.setattr(import_module(f"gridviz.{name}"), "generated", generating)


def _remembering(exam):
    answers = {}

    def answer(case, rules):
        # A model's class is made anew for each diagnosis, from the same bases.
        key = case, (rules.__bases__ if rules.__name__ == "Mistaken" else rules)
        if key not in answers:
            answers[key] = exam.catalogue.answer(case, rules)
        return answers[key]

    return replace(
        exam,
        built_in=cache(lambda: tuple(exam.built_in())),
        survey=cache(exam.survey),
        heaviest=None,  # They take seconds, and are held to a limit that depends on the machine.
        catalogue=replace(exam.catalogue, answer=answer),
    )
