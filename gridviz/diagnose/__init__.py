"""Aligns a program's states with the rules', and finds where they part and why.

Knows no game and no language. `diagnosis` runs these stages in turn:

1. `follow` gets the program's states. Small cases are `recorded`, the `clocks` say which loop may
   make a step, and `align` tries the `decoders` of each of the game's `aspects` on the variables.
2. `departure` finds the first step on which those states are wrong.
3. `suspects` goes from the `symptoms` of that step back through the `history` of statements, by
   `slices`, to a `ranking` of lines, and puts the `chain` to the first of them in words.
4. Later, `confirm` searches for an edit that mends the program, `proof` judges it, and `hindsight`
   repeats stages 1 to 3 with the mended copy as a guide.

`boards`, `values`, `words` and `prints` make what is shown.
"""
