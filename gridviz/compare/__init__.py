"""One program beside another, on a problem that we know only by its samples."""
