"""JavaScript, which is judged but not recorded."""
