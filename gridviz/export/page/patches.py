"""What changes from one frame to the next, as a JSON merge patch that reaches into lists too."""

from typing import Any


def patch(old: Any, new: Any) -> Any:
    """An object has the keys or indices that change, with null for a key that goes.

    Anything else replaces the old value. `patched` in `basics.js` is the other half.
    """
    if isinstance(new, dict):
        old = old or {}
        changed = {key: value for key, value in new.items() if old.get(key) != value}
        gone = dict.fromkeys(key for key in old if key not in new)
        return gone | {key: patch(old.get(key), value) for key, value in changed.items()}
    if isinstance(new, list | tuple) and isinstance(old, list | tuple) and len(old) == len(new):
        places = [index for index, value in enumerate(new) if old[index] != value]
        # An index costs as much as a plain value does.
        if 2 * len(places) < len(new) or isinstance(new[0], list | tuple | dict):
            return {index: patch(old[index], new[index]) for index in places}
    return new
