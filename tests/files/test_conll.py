import random

import pytest
from seqeval.metrics import f1_score

import course_eval as ce
from tests import effort

CLEAN = "Ada B-PER B-PER\nKing I-PER O\nleft O O\n\n#Rome B-LOC B-LOC\n# O I-LOC\n"
GOLD = [{ce.Span("PER", 0, 2)}, {ce.Span("LOC", 0, 1)}]
PREDICTED = [{ce.Span("PER", 0, 1)}, {ce.Span("LOC", 0, 2)}]

WAYS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(" ", "\t"),
    "tabs from a spreadsheet": CLEAN.replace(" ", "\t").replace("\n\n", "\n\t\t\n"),
    "aligned": CLEAN.replace(" ", "    ").replace("\n", " \n"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "more empty lines": "\n\n" + CLEAN.replace("\n\n", "\n\n \n\n") + "\n\n",
    "no final line end": CLEAN.rstrip(),
    "comments": "# word gold pred\n" + CLEAN.replace("\n\n", "\n\n# text = Plan B\n"),
    "one document": "-DOCSTART- -X- O O\n\n" + CLEAN,
    "conlleval's boundary": CLEAN.replace("\n\n", "\n-X- O O\n"),
    "BIOES": CLEAN.replace("King I-PER", "King E-PER").replace("Rome B-LOC", "Rome S-LOC"),
}


@pytest.mark.parametrize("way", WAYS)
def test_ways_of_saving(save, way):
    assert ce.read_conll(save(WAYS[way])).to_dict("list") == {
        "words": [("Ada", "King", "left"), ("#Rome", "#")],
        "gold": GOLD,
        "predicted": PREDICTED,
    }


@pytest.mark.parametrize(
    "system", ["B-PER\nO\nO\n\nB-LOC\nI-LOC", "Ada B-PER\nKing O\nleft O\n\n#Rome B-LOC\n# I-LOC"]
)
def test_gold_tags_in_a_second_file(save, system):
    gold = save("Ada N B-PER\nKing N I-PER\nleft V O\n\n#Rome N B-LOC\n# X O\n", "gold.txt")
    frame = ce.read_conll(save(system), gold_file=gold)
    assert (frame.gold.tolist(), frame.predicted.tolist()) == (GOLD, PREDICTED)
    assert frame.words[1] == ("#Rome", "#")


def test_chosen_columns(save):
    frame = ce.read_conll(save(CLEAN), gold=2, predicted=-2)
    assert (frame.gold.tolist(), frame.predicted.tolist()) == (PREDICTED, GOLD)


def test_documents_are_numbered(save):
    start = "-DOCSTART- O O\n\n"
    assert ce.read_conll(save(f"{start}{CLEAN}\n{start}{CLEAN}")).group.tolist() == [1, 1, 2, 2]


@pytest.mark.parametrize("seed", range(effort.share(usual=10, all=100)))
def test_span_f1_agrees_with_seqeval(save, seed):
    rng, tags = random.Random(seed), ["O", "O", "B-PER", "I-PER", "B-LOC", "I-LOC"]
    gold = [rng.choices(tags, k=rng.randint(1, 9)) for _ in range(30)]
    predicted = [[x if rng.random() < 0.8 else rng.choice(tags) for x in row] for row in gold]
    words = ["a", "#", "#tag", '"', ",", "\u00a0", "O", "=", "-"]
    content = "\n".join(
        "".join(f"{rng.choice(words)} {x} {y}\n" for x, y in zip(*pair, strict=True))
        for pair in zip(gold, predicted, strict=True)
    )
    frame = ce.read_conll(save(content))
    counts = ce.ClassCounts.from_sets(gold=frame.gold, predicted=frame.predicted)
    assert list(map(len, frame.words)) == list(map(len, gold))
    assert ce.f_score(counts, average="micro") == pytest.approx(f1_score(gold, predicted))


@pytest.mark.parametrize(
    ("content", "gold", "options", "message"),
    [
        ("\n", None, {}, "is empty"),
        ("Ada B-PER\nleft O\n", None, {}, "line 1, column 0: 'Ada' is not a tag.*gold_file="),
        ("B-PER\nO\n", None, {}, "no column -2 for gold.*gold_file="),
        ("EU NNP B-NP B-ORG\n", None, {}, "no class in common.*gold_file="),
        ("word gold pred\n" + CLEAN, None, {}, "line 1.*Put # before a header"),
        (CLEAN + "it O\n", None, {}, "line 7 has 2 columns, but most lines have 3"),
        (CLEAN + "it O 0\n", None, {}, "line 7, column 2: '0' is not a tag"),
        (CLEAN, None, {"gold": 2}, "the same column"),
        (CLEAN, None, {"predicted": 3}, "no column 3 for predicted"),
        ("a O\n\nb O\n", "a O\nb O\n", {}, "line 1 begins a sentence of 1 words.*has 2"),
        ("a O\nc O\n", "a O\nb O\n", {}, "line 1 begins.*'a c'.*'a b'"),
        ("a O\n", "a O\n\nb O\n", {}, "has 2 sentences"),
    ],
)
def test_refusals(save, content, gold, options, message):
    with pytest.raises(ValueError, match=message):
        ce.read_conll(save(content), gold_file=gold and save(gold, "gold.txt"), **options)


SEVERAL = "Ada N B-PER B-PER O\nleft V O O O\nRome N B-LOC B-PER B-LOC\n"


def test_several_taggers_in_one_file_need_a_choice(save):
    with pytest.raises(ValueError, match=r"gold=2 or gold=3.*predicted="):
        ce.read_conll(save(SEVERAL))
    frame = ce.read_conll(save(SEVERAL), gold=2, predicted=4)
    assert frame.gold[0] - frame.predicted[0] == {ce.Span("PER", 0, 1)}


def test_a_column_of_chunks_is_no_candidate_for_gold(save):
    frame = ce.read_conll(save("Ada N B-NP B-PER B-PER\nleft V B-VP O O\n"))
    assert frame.gold[0] == frame.predicted[0] == {ce.Span("PER", 0, 1)}


def test_a_column_has_no_name(save):
    with pytest.raises(TypeError, match="gold must be a column's position"):
        ce.read_conll(save(CLEAN), gold="gold")


def test_a_file_without_sentence_breaks_has_one_unit_and_so_no_verdict(save):
    frame = ce.read_conll(save("a B-X B-X\nb B-X O\n" * 600))
    columns = {"gold": frame.gold, "a": frame.gold, "b": frame.predicted}
    assert ce.compare(ce.f_score, **columns, average="micro").test.pvalue > 0.05
