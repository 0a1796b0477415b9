"""Runs a solution, searches for a case that it fails, shrinks that, and names the mistake.

Knows no game and draws nothing. From the bottom up:

- `languages`, with `documents` and `rewrite`, makes a `Program` of the user's file.
- `runner` runs that on texts, each giving an `Outcome`. It uses `launch`, `warm` and `watchdog`,
  and the scripts in `hosts`.
- `session` holds those against a game's `problems`, as `Trial`s.
- `submitted` repeats a search past what a judge would refuse: local `files`, and the `strays` among
  a program's `prints`.
- `check` searches, goes on to `timing`, calls `shrink`, and looks among the `models` for a mistake.
- `job` adds `hints`, and the `warnings` of `imports`, `memory` and the `sanitizers`, and gives the
  `Result`.
"""
