"""The four metrics of eRisk's ranking task, computed by trec_eval through ir_measures."""

import ir_measures
import pandas as pd

MEASURES = {
    "ap": ir_measures.AP @ 1000,
    "r_prec": ir_measures.Rprec,
    "p_at_10": ir_measures.P @ 10,
    "ndcg": ir_measures.nDCG @ 1000,
}


def ranking_metrics(run: pd.DataFrame, judgments: pd.DataFrame) -> pd.DataFrame:
    """A row for each judged item, indexed by item, and a column a metric; `.mean()` gives the run's.

    `run` has item, doc_id and score; `judgments` has item, doc_id and relevant (a flag or a grade).
    An item with judgments but no results scores 0.
    """
    qrels = _nested(judgments, judgments["relevant"].astype(int))
    results = ir_measures.pytrec_eval.iter_calc(MEASURES.values(), qrels, _nested(run, run["score"]))
    values = {(result.query_id, result.measure): result.value for result in results}
    rows = [[values[item, measure] for measure in MEASURES.values()] for item in qrels]
    return pd.DataFrame(rows, index=pd.Index(list(qrels), name="item"), columns=list(MEASURES))


def _nested(pairs: pd.DataFrame, values: pd.Series) -> dict[str, dict[str, float]]:
    nested: dict[str, dict[str, float]] = {}
    for item, doc_id, value in zip(
        pairs["item"].tolist(), pairs["doc_id"].tolist(), values.tolist(), strict=True
    ):
        nested.setdefault(item, {})[doc_id] = value
    return nested
