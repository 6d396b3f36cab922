"""The figures that lessons call. Each describes itself in words, with its key numbers."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, SupportsFloat

import numpy as np
import pandas as pd

from course_eval._checks import arguments
from course_eval._checks.arguments import Column
from course_eval.confusion import ConfusionMatrix
from course_eval.counts import Counts
from course_eval.plots import panels
from course_eval.plots.figure import Picture, one_panel
from course_eval.plots.scene import Boxes, Dots, Layer, Line, Panel, Scene, Text
from course_eval.results.inference import Interval
from course_eval.text import decimal, listing

_MOST_CLASSES = 20
_MOST_ROWS = 200


def _padded(low: float, high: float) -> tuple[float, float]:
    room = 0.06 * (high - low) or 0.5
    return low - room, high + room


def _refuse(figure: str, wanted: str, given: object) -> TypeError:
    return TypeError(f"plots.{figure} draws {wanted}, and it was given {type(given).__name__}.")


def _rows(figure: str, named: Any, kind: type, wanted: str) -> list[tuple[str, Any]]:
    """The names and values of a dictionary or a Series, each to get a row of the figure."""
    if not isinstance(named, Mapping | pd.Series):
        raise _refuse(figure, wanted, named)
    if not 1 <= len(named) <= _MOST_ROWS:
        raise ValueError(f"plots.{figure} draws 1 to {_MOST_ROWS} rows, not {len(named):,}.")
    rows = [(str(name), value) for name, value in named.items()]
    for name, value in rows:
        if not isinstance(value, kind) or isinstance(value, np.ndarray | pd.Series):
            raise TypeError(
                f"plots.{figure} draws {wanted}, and {name!r} is {type(value).__name__}."
            )
    return rows


def outcomes(counts: Counts) -> Picture:
    """The items, as the overlapping sets of selected and gold positive ones, beside the table.

    >>> outcomes(Counts(tp=3, fp=1, fn=2, tn=4))  # doctest: +ELLIPSIS
    Two overlapping sets: 3 items are both selected and gold positive, 1 only selected, ...
    """
    if isinstance(counts, ConfusionMatrix):
        raise TypeError(
            "plots.outcomes must know which class is positive. Give it "
            f"matrix.one_vs_rest(LABEL), with one of {listing(counts.labels)}; or draw "
            "the whole matrix with plots.confusion(matrix)."
        )
    if not isinstance(counts, Counts):
        raise _refuse("outcomes", "four counts, as in ce.Counts(tp=, fp=, fn=, tn=)", counts)
    each = panels.items_per_dot(counts)
    columns = 10 if max(counts.tp, counts.fp, counts.fn, counts.tn) <= 50 else 20
    scene = Scene(
        panels=[panels.overlapping_sets(counts, columns), panels.four_counts(counts)],
        description=f"Two overlapping sets: {counts.tp} items are both selected and gold positive, "
        f"{counts.fp} only selected, {counts.fn} only gold positive, and {counts.tn} neither.",
        working=[f"Each mark stands for up to {each} items."] if each > 1 else [],
    )
    return Picture(scene)


def confusion(matrix: ConfusionMatrix | Counts, *, title: str = "") -> Picture:
    """The matrix, with each cell filled by its share of the gold class.

    >>> confusion(ConfusionMatrix.from_labels(gold=["a", "b", "b"], predicted=["a", "a", "b"]))
    Confusion matrix, with the system in the rows. a: [1, 1]; b: [0, 1].
    """
    if isinstance(matrix, Counts):
        table = [[matrix.tp, matrix.fp], [matrix.fn, matrix.tn]]
        matrix = ConfusionMatrix.from_table(table, labels=["positive", "negative"], rows="system")
    if not isinstance(matrix, ConfusionMatrix):
        wanted = "ce.Counts or a matrix, as in ce.ConfusionMatrix.from_labels(gold=, predicted=)"
        raise _refuse("confusion", wanted, matrix)
    if len(matrix.labels) > _MOST_CLASSES:
        raise ValueError(
            f"The figure has room for {_MOST_CLASSES} classes, and there are {len(matrix.labels)}. "
            "Use matrix.to_frame() or ce.report(matrix)."
        )
    rows = [f"{x}: {row}" for x, row in zip(matrix.labels, matrix.table.tolist(), strict=True)]
    panel = replace(panels.many_counts(matrix), title=title)
    description = f"Confusion matrix, with the system in the rows. {'; '.join(rows)}."
    slanted = 4 * max(map(len, (panel.xticks or {}).values())) if len(rows) > 5 else 0
    return one_panel(panel, description, 110 + 26 * len(rows) + slanted)


def bars(values: "Mapping[Any, float] | pd.Series[Any]", *, title: str = "") -> Picture:
    """A horizontal bar for each named score or count.

    >>> bars({"ours": 0.82, "baseline": 0.6})
    Bars: ours 0.820; baseline 0.600.
    """
    wanted = "named numbers, as in {'ours': 0.82, 'baseline': 0.6}"
    rows = _rows("bars", values, SupportsFloat, wanted)
    named = {name: float(value) for name, value in rows}
    known = [value for value in named.values() if not math.isnan(value)]
    if len(named) < len(rows):
        raise ValueError("plots.bars needs a different name for each value.")
    if not all(0 <= value < math.inf for value in known):
        raise ValueError("plots.bars needs finite values, and none below 0.")
    top = max([1, *known])
    places = 0 if top > 1 and all(value.is_integer() for value in known) else 3
    listed = "; ".join(f"{name} {decimal(value, places)}" for name, value in named.items())
    panel = panels.score_bars(named, title, top=top, places=places)
    return one_panel(panel, f"Bars: {listed}.", 62 + 27 * len(named))


def histogram(
    values: Column | Mapping[str, Column],
    *,
    xlabel: str,
    title: str = "",
    mark: float | None = None,
    shade: Column | None = None,
) -> Picture:
    """How often each value occurs, for one sample or several named ones.

    ``mark`` draws a line at one value. ``shade`` has True for each value to pick out in colour.

    >>> histogram([1, 2, 2, 5], xlabel="errors", mark=4)
    Histogram of errors: 4 values from 1 to 5, mean 2.500; a line marks 4.
    """
    named = values if isinstance(values, Mapping) else {"": values}
    if not named:
        raise ValueError("plots.histogram needs at least one sample.")
    samples = {
        str(name): arguments.measurements("values", sample) for name, sample in named.items()
    }
    edges = _edges(np.concatenate(list(samples.values())))
    heights = {name: np.histogram(sample, edges)[0] for name, sample in samples.items()}
    top = 1.1 * max(counts.max() for counts in heights.values())
    width = (edges[1] - edges[0]) * 0.92
    lefts = edges[:-1] + 0.04 * width
    layers: list[Layer] = []
    for i, (name, counts) in enumerate(heights.items()):
        if i == 0:
            colour = "first" if len(samples) > 1 else "plain"
            layers.append(Boxes(lefts, 0, width, counts, colour, name))
        else:  # an outline, so that colour is not the only difference
            outline = np.repeat(edges, 2), np.pad(np.repeat(counts, 2), 1)
            layers.append(Line(*outline, panels.SERIES[i % 4], name, dashed=i > 1, width=3))
    told = [
        f"{name and name + ', '}{len(x):,} values from {x.min():.3g} to {x.max():.3g}, "
        f"mean {decimal(x.mean())}"
        for name, x in samples.items()
    ]
    if shade is not None:
        if len(samples) > 1:
            raise ValueError("shade= works with one sample, not with several.")
        (sample,), (x,) = named.values(), samples.values()
        chosen = pd.Series(arguments.aligned(values=sample, shade=shade)["shade"], dtype=object)
        if not chosen.isin([True, False]).all():
            raise ValueError("shade= needs True or False for each value, as in shade=values > 3.")
        picked = x[chosen.to_numpy(dtype=bool)]
        name = f"shaded: {len(picked):,} of {len(x):,}"
        layers.append(Boxes(lefts, 0, width, np.histogram(picked, edges)[0], "second", name))
        told.append(name)
    ends = [edges[0], edges[-1]]
    if mark is not None:
        mark = arguments.number("mark", mark)
        layers += [panels.upright(mark, 0.94 * top), Text(mark, 0.98 * top, f"{mark:.4g}")]
        told.append(f"a line marks {mark:.4g}")
        ends.append(mark)
    xlim = _padded(min(ends), max(ends))
    panel = Panel(
        layers=layers, xlim=xlim, ylim=(0, top), title=title, xlabel=xlabel, ylabel="how many"
    )
    return one_panel(panel, f"Histogram of {xlabel}: {'; '.join(told)}.", 250)


def _edges(values: Any) -> Any:
    """About 40 bins. Scores come in steps of 1 / n, so each bin takes a whole number of steps."""
    distinct = np.unique(values.round(10))
    if len(distinct) == 1:
        return distinct[0] + np.array([-0.5, 0.5])
    step, span = np.diff(distinct).min(), distinct[-1] - distinct[0]
    width = step * max(1, round(span / 40 / step))
    # Counted down from the top, so that a perfect score does not get a bar that lies beyond 1.
    return distinct[-1] + step / 2 - width * np.arange(int((span + step / 2) // width) + 2)[::-1]


def lines(
    table: "pd.DataFrame | pd.Series[Any]", *, ylabel: str, title: str = "", log_x: bool = False
) -> Picture:
    """A line for each column, against the index. The index's name labels the x axis.

    >>> lines(pd.DataFrame({"n": [10, 100], "ours": [0.5, 0.7]}).set_index("n"), ylabel="F1")
    Lines of F1 against n from 10 to 100: ours goes from 0.500 to 0.700, at most 0.700.
    """
    if isinstance(table, pd.Series):
        table = table.to_frame(table.name or ylabel)
    if not isinstance(table, pd.DataFrame):
        raise _refuse("lines", "a pandas DataFrame, whose index has the x values", table)
    index = arguments.measurements("the index", table.index)
    table = table.infer_objects()
    if not all(map(pd.api.types.is_numeric_dtype, table.dtypes)) or table.isna().to_numpy().all():
        raise ValueError("plots.lines needs numbers in every column of the table.")
    if log_x and index.min() <= 0:
        raise ValueError("log_x needs every value of the index to be above 0.")
    x, y = np.log10(index) if log_x else index, table.to_numpy(dtype=float)
    if np.isinf(y).any():
        raise ValueError("plots.lines cannot draw an infinite value. Leave it out, or make it NaN.")
    layers: list[Layer] = []
    told = []
    for i, name in enumerate(map(str, table.columns)):
        (colour, shape, dashed), few = panels.look_of(i), len(x) <= 25
        layers.append(Line(x, y[:, i], colour, "" if few else name, dashed))
        layers += [Dots(x, y[:, i], colour, name, shape, 7)] if few else []
        told.append(
            f"{name} goes from {decimal(y[0, i])} to {decimal(y[-1, i])}, "
            f"at most {decimal(pd.Series(y[:, i]).max())}"
        )
    powers = range(math.ceil(x.min()), math.floor(x.max()) + 1) if log_x else []
    round_values = [k * 10.0**p for p in powers for k in ((1, 2, 5) if len(powers) < 4 else (1,))]
    ticks = index if len(x) <= 10 else [tick for tick in round_values if tick <= index.max()]
    ticks = ticks if len(ticks) > 1 else [index.min(), index.max()]
    xlabel = str(table.index.name or "")
    panel = Panel(
        layers=layers,
        xlim=_padded(x.min(), x.max()),
        ylim=_padded(np.nanmin(y), np.nanmax(y)),
        xticks={math.log10(tick): f"{tick:,g}" for tick in ticks} if log_x else None,
        title=title,
        xlabel=f"{xlabel} (log scale)" if log_x else xlabel,
        ylabel=ylabel,
    )
    span = f"{xlabel} from {index[0]:g} to {index[-1]:g}"
    return one_panel(panel, f"Lines of {ylabel} against {span}: {'; '.join(told)}.")


def intervals(
    named: Interval | Mapping[str, Interval],
    *,
    xlabel: str,
    title: str = "",
    mark: float | None = None,
) -> Picture:
    """A row for each named interval. ``mark`` draws a line at one value, such as 0.

    >>> from course_eval import wilson_interval
    >>> intervals({"ours": wilson_interval(successes=15, n=148)}, xlabel="error rate")
    Intervals for error rate: ours 0.101 [0.062, 0.160].
    """
    layers: list[Layer] = []
    ends, told = [] if mark is None else [arguments.number("mark", mark)], []
    if isinstance(named, Interval):
        named = {named.name: named}
    wanted = "named intervals, as in {'ours': ce.wilson_interval(successes=82, n=100)}"
    rows = _rows("intervals", named, Interval, wanted)
    for row, (name, x) in enumerate(rows):
        layers += [Line([x.low, x.high], [row, row], "third", width=4), Dots(x.estimate, row)]
        ends += [x.low, x.high, x.estimate]
        told.append(f"{name} {decimal(x.estimate)} [{decimal(x.low)}, {decimal(x.high)}]")
    if mark is not None:
        layers.append(Line([mark, mark], [-1, len(named)], dashed=True, width=1.5))
    panel = Panel(
        layers=layers,
        xlim=_padded(min(ends), max(ends)),
        ylim=(len(named) - 0.4, -0.6),
        yticks={row: panels.shorten(name, 36) for row, (name, _) in enumerate(rows)},
        title=title,
        xlabel=xlabel,
    )
    return one_panel(panel, f"Intervals for {xlabel}: {'; '.join(told)}.", 86 + 27 * len(named))
