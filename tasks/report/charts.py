"""The report's charts, each an SVG image as a data address."""

import base64
import io
import math
from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import LogLocator, MaxNLocator

Rows = Sequence[Mapping[str, Any]]

_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "mindsift",
    "text.parse_math": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    # Twenty colours, dark before light: there are seventeen user models.
    "axes.prop_cycle": cycler(
        color=[matplotlib.colormaps["tab20"](n) for n in (*range(0, 20, 2), *range(1, 20, 2))]
    ),
}


@matplotlib.rc_context(_STYLE)
def distance_histogram(distances: Sequence[float]) -> str:
    axes = _axes("Hellinger distance to the diagnosed user", "controls")
    axes.hist(distances, bins=25, range=(0, 1), rwidth=0.9)
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    return _image(axes)


@matplotlib.rc_context(_STYLE)
def loss_curves(runs: Rows) -> str:
    axes = _axes("epoch", "loss (dashed: validation)")
    for row in runs:
        epochs = range(1, len(row["train"]) + 1)
        [line] = axes.plot(epochs, row["train"], marker=".", label=row["run"])
        axes.plot(epochs, row["validation"], "--", color=line.get_color())
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    return _image(axes)


@matplotlib.rc_context(_STYLE)
def precision_recall_curves(runs: Rows) -> str:
    from sklearn.metrics import precision_recall_curve

    axes = _axes("recall", "precision")
    for row in runs:
        precision, recall, _ = precision_recall_curve(row["labels"], row["scores"], drop_intermediate=True)
        axes.step(recall, precision, where="post", label=row["run"])
    axes.set(xlim=(0, 1.02), ylim=(0, 1.02))
    return _image(axes)


@matplotlib.rc_context(_STYLE)
def forest(effects: Rows) -> str:
    axes = _axes("rate ratio", "", height=0.9 + 0.24 * len(effects))
    ends = [row[end] for row in effects for end in ("low", "high") if row[end] and math.isfinite(row[end])]
    least, most = max(min([*ends, 0.6]) / 1.2, 0.01), min(max([*ends, 1.6]) * 1.2, 100)
    for place, row in enumerate(effects):
        if row["effect"] is None:
            axes.text(1.05, place, row["note"], va="center", fontsize=7, color="0.5")
            continue
        axes.hlines(place, max(row["low"], least), min(row["high"], most), color="C0")
        marker = {"at least": ">", "at most": "<"}.get(row["note"], "o")
        point = min(max(row["effect"], least), most)
        axes.scatter(
            point,
            place,
            marker=marker,
            color="C0",
            facecolor="C0" if row["q"] < 0.05 else "white",
            zorder=3,
            clip_on=False,
        )
    axes.vlines(1, -1, len(effects), color="0.6", linewidth=0.8)
    axes.set(xscale="log", xlim=(least, most), ylim=(len(effects) - 0.4, -0.6))
    axes.set_yticks(range(len(effects)), [row["symptom"] for row in effects])
    axes.xaxis.set_major_locator(LogLocator(subs=(1,) if most / least > 200 else (1, 2, 5)))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.minorticks_off()
    return _image(axes)


@matplotlib.rc_context(_STYLE)
def course(months: Rows) -> str:
    axes = _axes("months from the diagnosis", "share of posts with any symptom")
    for label, group in groupby(months, itemgetter("label")):
        month, rate, low, high = zip(*map(itemgetter("month", "rate", "low", "high"), group), strict=True)
        middles = [each + 0.5 for each in month]
        [line] = axes.plot(middles, rate, marker=".", label=label)
        axes.fill_between(middles, low, high, color=line.get_color(), alpha=0.2, linewidth=0)
    axes.axvline(0, color="0.6", linewidth=0.8)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_ylim(bottom=0)
    return _image(axes)


def _axes(x: str, y: str, height: float = 3) -> Axes:
    return Figure(figsize=(5.2, height), layout="constrained").add_subplot(xlabel=x, ylabel=y)


def _image(axes: Axes) -> str:
    figure = axes.get_figure(root=True)
    assert figure is not None
    if axes.lines:
        figure.legend(loc="outside right upper", fontsize=8)
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"
