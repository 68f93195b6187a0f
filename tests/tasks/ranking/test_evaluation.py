import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsift.tasks.errors import InputError
from mindsift.tasks.ranking.evaluation import evaluate, read_judgments_of
from mindsift.tasks.ranking.judgments import read_judgments
from mindsift.tasks.ranking.run_files import read_run, write_run

LAYOUTS = {
    "2023": "query,q0,docid,rel\n1,0,007,1\n2,0,b,0\n",
    "2024": "1\t0\t007\t1\n2\t0\tb\t0",
    "2025": "query,doc_id,relevant\n1,007,True\n2,b,False\n",
    "trec": "1 0 007 1\n2  Q0 b\t0\n",
    "excel": "\ufeffRound one;;\r\n\r\nRelevant;Query;Doc ID;\r\nTRUE;1;007;\r\n;;\r\nFALSE;2;b;\r\n",
    "pandas": ",symptom,sentence_id,label\n0,1,007,1\n1,2,b,0\n",
    "json": '[{"item": 1, "doc_id": "007", "relevant": true}, {"item": 2, "doc_id": "b", "relevant": false}]',
    "joined": "query,doc_id,relevant\n1,007,1.0\nquery,doc_id,relevant\n2,b,0\n1,007,1\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_judgments(tmp_path, layout):
    (tmp_path / "qrels").write_bytes(LAYOUTS[layout].encode())
    assert read_judgments(tmp_path / "qrels").to_numpy().tolist() == [["1", "007", 1], ["2", "b", 0]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no judgments"),
        ("1 0 a 0", "no sentence is judged relevant"),
        ("1 0 a 1\n1 0 b maybe", "line 2: expected a judgment"),
        ("1 0 a maybe\n1 0 b 1", "line 1: expected a judgment"),
        ("1 0 a 1\n1 0 7", "line 2: expected a judgment"),
        ("1 0 a 1\n1 0 a 0", "line 2: an earlier line"),
        ("1 Q0 a 1 0.5 run", "line 1: expected a judgment"),
        (",a,b,c\n0,1,x,1", "It has a, b, c; call it query"),
        ("9 0 a 1", "judges items such as '9'"),
    ],
)
def test_bad_judgments_are_explained(tmp_path, content, cause):
    (tmp_path / "qrels").write_text(content)
    with pytest.raises(InputError, match=f"qrels.*{cause}"):
        read_judgments_of(tmp_path / "qrels", ["1"], "the run")


def frame(rows, value):
    return pd.DataFrame(rows, columns=["item", "doc_id", value])


def test_metrics_break_ties_as_trec_eval_does_and_count_missing_items():
    ranking = frame([("1", "a", 0.5), ("1", "b", 0.5), ("1", "c", 0.9), ("3", "a", 1.0)], "score")
    metrics, notes = evaluate(ranking, frame([("1", "a", 1), ("1", "z", 1), ("2", "a", 1)], "relevant"))
    first = {"ap": 1 / 3 / 2, "r_prec": 0, "p_at_10": 0.1, "ndcg": 0.5 / (1 + 1 / math.log2(3))}
    assert list(metrics.index) == ["1", "2", "all"]
    assert metrics.loc["1"].to_dict() == pytest.approx(first)
    assert metrics.loc["all"].to_dict() == pytest.approx({name: value / 2 for name, value in first.items()})
    assert "score 0: 2" in notes[0]
    assert "left out: 3" in notes[1]


@given(st.dictionaries(st.text('ab ,"é', min_size=1), st.floats(-1e6, 1e6, width=32), min_size=1))
def test_a_run_file_keeps_scores_and_metrics(tmp_path, scores):
    ranking = frame([("low mood", *pair) for pair in scores.items()], "score").assign(rank=1, run="mine")
    judgments = frame([("low mood", min(scores), 1)], "relevant")
    write_run(tmp_path / "run", ranking)
    again = read_run(tmp_path / "run")
    assert again["score"].astype(np.float32).tolist() == list(scores.values())
    assert (
        evaluate(again, judgments)[0].loc["all", "ap"] == evaluate(ranking, judgments)[0].loc["all", "ap"] > 0
    )
