"""Links two traces, and finds where they diverge."""
