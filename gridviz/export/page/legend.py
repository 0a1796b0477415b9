"""The keys of a page's legend on one step: those for what its boards draw, and no others."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from gridviz.core.language import say
from gridviz.core.scene import Key, Label, Scene, Sprite, Swatch, layers_of
from gridviz.view.view import BoardPane, shared_keys


class StampedKey(NamedTuple):
    key: Key
    sign: str = ""
    """`!` or `?`, if the key is for that sign on a tile."""


def legend(boards: Sequence[BoardPane]) -> Iterator[StampedKey]:
    drawn = (b._replace(scene=replace(b.scene, legend=_drawn_keys(b.scene))) for b in boards)
    yield from map(StampedKey, shared_keys(drawn))
    plain = (Swatch("floor"),)
    if any(board.scene.marked for board in boards):
        yield StampedKey(Key(say("differs"), plain), "!")
    if any(board.filled_in for board in boards):
        yield StampedKey(Key(say("filled in"), plain), "?")


def _drawn_keys(scene: Scene) -> list[Key]:
    """A program's scene has the keys of its whole run."""
    looks = set[object]().union(*map(_looks, scene.sprites.values()))

    def is_drawn(swatch: Swatch) -> bool:
        if swatch.sprite is not None:
            return _looks(swatch.sprite) <= looks
        return swatch.ground == scene.shore or any(swatch.ground in row for row in scene.ground)

    return [key for key in scene.legend if any(map(is_drawn, key.swatches))]


@lru_cache(maxsize=4096)
def _looks(sprite: Sprite) -> frozenset[object]:
    """What a key tells it by: the inks of its layers, or their kinds if they name none."""
    looks: set[object] = set()
    for layer in layers_of(sprite):
        if isinstance(layer, Label):
            looks.update(filter(None, (layer.mark, "changed" * (layer.emphasis > 1))))
        else:
            looks.add(getattr(layer, "ink", type(layer)))
    return frozenset(looks)
