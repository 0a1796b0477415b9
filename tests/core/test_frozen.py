import copy
import pickle

from gridviz.core.frozen import Remaining, Trail, Vector


def test_a_trail_keeps_its_latest_items_and_leaves_earlier_versions_alone():
    first = Trail().push("a", 1)
    second = first.push("b", 2)
    third = second.push("c", 2)
    assert (first, second, third) == (("a",), ("b", "a"), ("c", "b"))
    assert (third[-1], third[:1], hash(third)) == ("b", ("c",), hash(("c", "b")))


def test_a_long_history_can_be_copied_and_pickled():
    trail = Trail()
    for item in range(50_000):
        trail = trail.push(item, 2)
    assert pickle.loads(pickle.dumps(trail)) == copy.deepcopy(trail) == (49_999, 49_998)


def test_a_vector_changes_only_in_its_new_version():
    before = Vector.of(range(20))
    after = before.replace({0: -1, 19: -2})
    assert before == tuple(range(20))
    assert after == (-1, *range(1, 19), -2)


def test_remaining_acts_as_a_set():
    before = Remaining.of("abca")
    after = before.without("c")
    assert (before, after, len(after)) == (set("abc"), set("ab"), 2)
    assert "c" not in after
    assert "z" not in after
    assert before - after == {"c"}
    assert list(after.without("a").without("b")) == []
