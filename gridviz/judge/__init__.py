"""Runs a solution, searches for a case that it fails, shrinks that, and names the mistake.

Knows no game and draws nothing. From the bottom up:

- `languages`, with `documents` and `rewrite`, makes a `Program` of the user's file.
- `runner` runs that on texts, each giving an `Outcome`. It uses `launch`, `warm` and `watchdog`,
  and the scripts in `hosts`.
- `session` holds those against a game's `problems`, as `Trial`s.
- `check` searches, calls `shrink`, and looks among the `models` for the mistake.
- `job` adds `hints`, `warnings` and what the `sanitizers` find, and gives the `Result`.
"""
