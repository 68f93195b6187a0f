"""Two runs side by side, item by item."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from mindsift.data_contracts.ranking import RANKINGS
from mindsift.models.rankers.comparison import judged_share, paired_p_value
from mindsift.models.ranking_metrics import ranking_metrics
from mindsift.tasks.access import read_workspace
from mindsift.tasks.errors import InputError
from mindsift.tasks.ranking.judgments import read_judgments
from mindsift.tasks.ranking.run_files import as_field, read_run
from mindsift.tasks.summary import Summary
from mindsift.tasks.workspace.contents import Contents
from mindsift.tasks.workspace.manifest import Kind

_DEPTHS = (10, 100)
_SHOWN_BY_ITEM = ("ap", *(f"judged_at_{depth}" for depth in _DEPTHS))


@dataclass(frozen=True)
class Comparison:
    first: str
    second: str
    means: list[dict[str, object]]
    items: list[dict[str, object]]

    def summaries(self) -> list[Summary]:
        columns = ["item", *(f"{side}_{metric}" for metric in _SHOWN_BY_ITEM for side in "ab")]
        notes = [
            "p is from a two-sided randomisation test, paired by item.",
            "An unjudged sentence counts as not relevant, so the run that is judged less is underrated.",
        ]
        return [
            Summary(
                f"a: {self.first}, b: {self.second}",
                [{name: row[name] for name in columns} for row in self.items],
            ),
            Summary(f"Means over {len(self.items)} items", self.means, notes),
        ]


def compare_runs(home: str | None, first: str, second: str, qrels: Path) -> Comparison:
    judgments = _as_in_run_files(read_judgments(qrels))
    a, b = (_measure(home, name, judgments, qrels) for name in (first, second))
    means = [
        {
            "metric": metric,
            "a": float(a[metric].mean()),
            "b": float(b[metric].mean()),
            "difference": float((a[metric] - b[metric]).mean()),
            "a_wins": int((a[metric] > b[metric]).sum()),
            "b_wins": int((a[metric] < b[metric]).sum()),
            "p": paired_p_value(a[metric], b[metric]),
        }
        for metric in a.columns
    ]
    items = a.add_prefix("a_").join(b.add_prefix("b_")).reset_index().to_dict("records")
    return Comparison(first, second, means, items)


def read_ranking(workspace: Contents, name: str) -> pd.DataFrame:
    """A run's rows of `rankings`."""
    return workspace.recorded(Kind.RANKING, name)[0].read(RANKINGS).to_pandas()


def _measure(home: str | None, name_or_file: str, judgments: pd.DataFrame, qrels: Path) -> pd.DataFrame:
    path = Path(name_or_file).expanduser()
    is_file = path.is_file() or len(path.parts) > 1
    run = _as_in_run_files(read_run(path) if is_file else read_ranking(read_workspace(home), name_or_file))
    if not run["item"].isin(judgments["item"]).any():
        raise InputError(f"{qrels}: it judges none of the items of {name_or_file}")
    shares = {f"judged_at_{depth}": judged_share(run, judgments, depth) for depth in _DEPTHS}
    return ranking_metrics(run, judgments).assign(**shares).fillna(0)


def _as_in_run_files(pairs: pd.DataFrame) -> pd.DataFrame:
    return pairs.assign(doc_id=pairs["doc_id"].map(as_field))
