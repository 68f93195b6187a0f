"""Which of several rankers is better, and how far the judgments allow one to say."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray


def mean_z_scores(metrics: pd.DataFrame) -> NDArray[np.float64]:
    """For each candidate (a row), the mean of its metrics' z-scores. A metric on which all tie adds 0."""
    spread = metrics.std(ddof=0)
    z_scores = (metrics - metrics.mean()) / spread.where(spread > 1e-12, np.inf)
    return np.asarray(z_scores.mean(axis=1), dtype=np.float64)


def paired_p_value(first: pd.Series, second: pd.Series) -> float:
    """Fisher's two-sided randomisation test over items: exact up to 16 of them, else 100,000 seeded draws."""
    from scipy.stats import permutation_test

    differences = (first - second).to_numpy()
    if len(differences) < 2:
        return 1.0
    result = permutation_test(
        (differences,), np.mean, permutation_type="samples", n_resamples=100_000, batch=10_000, rng=0
    )
    return float(result.pvalue)


def judged_share(run: pd.DataFrame, judgments: pd.DataFrame, depth: int) -> pd.Series:
    """For each item of a run, the share of its first `depth` sentences that are judged for it."""
    top = top_of(run, depth).merge(judgments, on=["item", "doc_id"], how="left")
    return top["relevant"].notna().groupby(top["item"]).mean()


def top_of(run: pd.DataFrame, depth: int) -> pd.DataFrame:
    """Each item's first rows in trec_eval's order: by float32 score, then by descending doc_id."""
    ordered = run.astype({"score": np.float32}).sort_values(["score", "doc_id"], ascending=False)
    return ordered.groupby("item").head(depth)


def fleiss_kappa(yes: pd.Series, judges: pd.Series) -> float:
    """Agreement beyond chance, from each pair's number of yes votes and of judges (two or more)."""
    disagreement = (2 * yes * (judges - yes) / (judges * (judges - 1))).mean()
    rate = yes.sum() / judges.sum()
    return float(1 - disagreement / (2 * rate * (1 - rate))) if disagreement else 1.0
