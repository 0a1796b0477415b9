"""What `check`, `debug` and `compare` print for `--json`. The manual's api page fixes it."""
