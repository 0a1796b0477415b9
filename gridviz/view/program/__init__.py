"""A recording's grids and variables, as they are shown."""
