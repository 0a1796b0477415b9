"""Lays out a view's panes on a screen. `whole` picks the arrangement by which panes there are."""
