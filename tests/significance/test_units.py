"""The fast resampling has the distribution of the plain versions, for every kind of unit."""

from itertools import chain, product

import numpy as np
import pytest
from pytest import approx
from scipy.stats import ks_2samp
from seqeval.metrics import f1_score as seqeval_f1

import course_eval as ce
from course_eval._engine.draws import Draws
from course_eval._engine.inputs import several_systems
from course_eval.jackknife import plain_jackknife
from course_eval.resampling import plain_bootstrap, plain_permutation
from tests.effort import share

TASKS = ["labels", "label sets", "spans"]
ITEMS = 48
DRAWS = Draws(20_000, seed=1)


def study(task, items=ITEMS):
    """Gold and two systems' answers. A is the better on some stretches, and B on others."""
    rng = np.random.RandomState(3)

    def answer():
        if task == "spans":
            return ce.spans(rng.choice(["O", "B-x", "I-x", "B-y"], 5).tolist())
        return set(rng.choice(list("xyz"), 2)) if task == "label sets" else rng.choice(list("xyz"))

    gold = [answer() for _ in range(items)]
    skill = [np.repeat(rng.random_sample(items // 4), 4) for _ in "ab"]
    a, b = (
        [x if rng.random_sample() < p else answer() for x, p in zip(gold, s, strict=True)]
        for s in skill
    )
    return {"gold": gold, "a": a, "b": b}


def macro_f1(pairs):
    """Straight from the definition. A single label is a set of one."""
    found = {}
    for pair in pairs:
        gold, answer = ({x} if isinstance(x, str) else x for x in pair)
        for x in gold | answer:
            counts = found.setdefault(x[0], [0, 0])
            counts[0] += 2 * (x in gold and x in answer)
            counts[1] += (x in gold) + (x in answer)
    return sum(hits / total for hits, total in found.values()) / len(found)


def in_units(size, *columns):
    rows = list(zip(*columns, strict=True))
    return [rows[i : i + size] for i in range(0, len(rows), size)]


def fast(data, size):
    groups = None if size == 1 else np.arange(ITEMS) // size
    systems = {"a": data["a"], "b": data["b"]}
    scope = (None, "macro", None)
    trial = several_systems(ce.f_score, data["gold"], systems, groups, scope)
    return trial.answers, trial


def assert_alike(plain, quick):
    assert ks_2samp(np.round(plain, 9), np.round(quick, 9), method="asymp").pvalue > 0.001
    assert np.std(quick) == approx(np.std(plain), rel=4 / (2 * len(plain)) ** 0.5)


@pytest.mark.parametrize("size", [1, 4])
@pytest.mark.parametrize("task", TASKS)
def test_the_fast_bootstrap_is_the_plain_one(task, size):
    data, runs = study(task), share(usual=200, all=3000)
    answers, trial = fast(data, size)

    def gap(units):
        rows = list(chain(*units))
        return macro_f1(row[:2] for row in rows) - macro_f1(row[::2] for row in rows)

    one = plain_bootstrap(
        lambda x: macro_f1(chain(*x)), in_units(size, data["gold"], data["a"]), runs
    )
    assert_alike(one, DRAWS.bootstrap(trial.scorer, answers.units("a")))
    both = plain_bootstrap(gap, in_units(size, *data.values()), runs)
    assert_alike(both, DRAWS.bootstrap(trial.scorer, answers.units("a", "b")))


@pytest.mark.parametrize("size", [1, 4])
@pytest.mark.parametrize("task", TASKS)
def test_the_fast_permutation_is_the_plain_one(task, size):
    data, runs = study(task), share(usual=200, all=3000)
    answers, trial = fast(data, size)
    a, b = (in_units(size, data["gold"], data[name]) for name in "ab")
    plain = plain_permutation(lambda units: macro_f1(chain(*units)), a, b, runs)
    units = answers.units("a", "b", in_either_order=True)
    assert_alike(plain, DRAWS.shuffles(trial.scorer, units))


@pytest.mark.parametrize("size", [1, 4])
@pytest.mark.parametrize("task", TASKS)
def test_the_fast_jackknife_is_the_plain_one(task, size):
    data = study(task)
    _, trial = fast(data, size)
    plain = plain_jackknife(lambda x: macro_f1(chain(*x)), in_units(size, data["gold"], data["a"]))
    assert trial.changes.moves.left_out[0].tolist() == approx(plain)


@pytest.mark.parametrize("task", TASKS)
def test_the_p_value_by_groups_is_the_share_of_all_swaps(task):
    data = study(task, items=40)
    a, b = (in_units(4, data["gold"], data[name]) for name in "ab")

    def gap(swaps):
        first = (y if swap else x for x, y, swap in zip(a, b, swaps, strict=True))
        second = (x if swap else y for x, y, swap in zip(a, b, swaps, strict=True))
        return macro_f1(chain(*first)) - macro_f1(chain(*second))

    gaps = np.array([gap(swaps) for swaps in product([False, True], repeat=10)])
    groups = [f"document {i // 4}" for i in range(40)]
    test = ce.permutation_test(ce.f_score, **data, average="macro", groups=groups, resamples=50_000)
    assert test.statistic == approx(gaps[0])
    assert test.pvalue == approx(np.mean(abs(gaps) >= abs(gaps[0]) - 1e-12), abs=0.01)


@pytest.mark.parametrize("method", ["jackknife", "percentile"])
def test_five_copies_of_each_item_are_no_more_evidence_when_grouped(method):
    data = study("labels")
    copied = {name: column * 5 for name, column in data.items()}
    how = {"average": "macro", "method": method}
    once = ce.compare(ce.f_score, **data, **how, groups=range(ITEMS))
    grouped = ce.compare(ce.f_score, **copied, **how, groups=[*range(ITEMS)] * 5)
    assert grouped.test.pvalue == approx(once.test.pvalue, abs=0.03)
    assert grouped.difference.low == approx(once.difference.low, abs=0.012)
    assert "240 items in 48 groups" in grouped.sentence


def test_accuracy_by_groups_does_not_take_items_as_independent():
    result = ce.compare(ce.accuracy, **study("labels"), groups=np.arange(ITEMS) // 4)
    assert "McNemar" not in result.sentence and "12 groups" in result.a.method
    assert result.test.df == 11


def test_the_tagger_that_finds_more_whole_names_wins():
    long, short = ["B-ORG", "I-ORG", "I-ORG", "I-ORG", "O"], ["B-ORG", "O"]
    gold = [long, short, short] * 60
    clips = [[*long[:3], "O", "O"], short, short] * 60
    misses = [["O"] * 5, short, short] * 40 + gold[120:]
    tagged = {"gold": gold, "a": clips, "b": misses}
    tags = {name: list(chain(*column)) for name, column in tagged.items()}
    with pytest.raises(ValueError, match=r"ce\.spans"):
        ce.compare(ce.accuracy, **tags)
    assert ce.compare(ce.accuracy, **tags, labels=set(tags["gold"])).difference.estimate > 0

    spans = {name: [ce.spans(tags) for tags in column] for name, column in tagged.items()}
    result = ce.compare(ce.f_score, **spans, average="micro")
    assert result.a.estimate == approx(seqeval_f1(gold, clips))
    assert result.b.estimate == approx(seqeval_f1(gold, misses))
    assert "The lead of B is significant" in result.sentence and not result.warnings


@pytest.mark.parametrize(
    ("groups", "message"),
    [(["d"] * 4, "same group"), (["d", None, "e", "e"], "position 1"), (["d", "e"], "groups")],
)
def test_bad_groups_are_refused(groups, message):
    with pytest.raises(ValueError, match=message):
        ce.compare(ce.accuracy, gold=[0, 1] * 2, a=[0, 1] * 2, b=[1] * 4, groups=groups)


def test_groups_that_are_lists_are_refused_by_name():
    with pytest.raises(TypeError, match="groups must hold one value per item"):
        ce.compare(ce.accuracy, gold=[0, 1], a=[0, 1], b=[1, 1], groups=[["d"], ["e"]])
