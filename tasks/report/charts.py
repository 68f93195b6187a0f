"""The report's charts, each an SVG image as a data address."""

import base64
import io
from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import MaxNLocator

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


def _axes(x: str, y: str) -> Axes:
    return Figure(figsize=(5.2, 3), layout="constrained").add_subplot(xlabel=x, ylabel=y)


def _image(axes: Axes) -> str:
    figure = axes.get_figure(root=True)
    assert figure is not None
    if axes.lines:
        figure.legend(loc="outside right upper", fontsize=8)
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"
