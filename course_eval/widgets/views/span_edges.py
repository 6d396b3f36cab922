"""Lesson 17: one wrong token costs little token accuracy, and a whole name."""

from course_eval.confusion import ClassCounts
from course_eval.metrics import f_score
from course_eval.plots.scene import Boxes, Layer, Panel, Scene, Text
from course_eval.tagging import spans
from course_eval.widgets.view import Slider, View

TOKENS = ("Maria", "Okafor", "joined", "the", "Bank", "of", "New", "Zealand", "last", "year")


def _tags(first: str, length: int, label: str) -> list[str]:
    """The person, and a second name that stops at the end of the sentence at the latest."""
    tags = ["B-PER", "I-PER"] + ["O"] * (len(TOKENS) - 2)
    start = TOKENS.index(first)
    for place in range(start, min(start + length, len(TOKENS))):
        tags[place] = f"{'B' if place == start else 'I'}-{label}"
    return tags


GOLD = _tags("Bank", 4, "ORG")


def _row(tags: list[str], other: list[str], y: float, error: str, side: int) -> list[Layer]:
    """A box for each span, with its outcome above it (``side`` −1) or below it (1)."""
    layers: list[Layer] = []
    for span in sorted(spans(tags)):
        outcome, width = "tp" if span in spans(other) else error, span.end - span.start
        layers += [
            Boxes(span.start + 0.03, y - 0.35, width - 0.06, 0.7, outcome, pale=True),
            Text(span.start + width / 2, y + 0.62 * side, outcome, bold=True),
        ]
    return layers + [Text(x + 0.5, y, tag, on_pale=tag != "O") for x, tag in enumerate(tags)]


def draw(length: int, first: str, label: str) -> Scene:
    tags = _tags(first, length, label)
    layers = [
        *_row(GOLD, tags, 0, "fn", -1),
        *(Text(x + 0.5, 0.8, token, size=13) for x, token in enumerate(TOKENS)),
        *_row(tags, GOLD, 1.6, "fp", 1),
        Text(-0.1, 0, "gold", "right", bold=True),
        Text(-0.1, 1.6, "tagger", "right", bold=True),
    ]
    counts = ClassCounts.from_sets(gold=[spans(GOLD)], predicted=[spans(tags)])
    f1 = f_score(counts, average="micro")
    right = sum(tag == gold for tag, gold in zip(tags, GOLD, strict=True))
    marked = " ".join(word for word, tag in zip(TOKENS, tags, strict=True) if tag.endswith(label))
    told = f"“{marked}” as {label}" if marked else "no second name"
    return Scene(
        panels=[Panel(layers=layers, xlim=(-1, 10), ylim=(2.6, -1), axes=False, least_width=600)],
        working=[
            f"token accuracy = {right} / {len(TOKENS)} = {right / len(TOKENS):.3f}",
            f"span F1 = {f1.working} = {f1:.3f}",
        ],
        description=f"The tagger marks {told}. Its token accuracy is {right / len(TOKENS):.3f}, "
        f"and its span F1 is {f1:.3f}.",
        height=170,
    )


def build() -> View:
    sliders = [
        Slider("length", "tokens in the second span", range(7), 4),
        Slider("first", "its first token", TOKENS[2:8], "Bank"),
        Slider("label", "its class", ("ORG", "LOC"), "ORG"),
    ]
    return View(sliders, draw)
