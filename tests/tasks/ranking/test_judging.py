import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsift.data_contracts.ranking import RANKINGS
from mindsift.tasks.errors import InputError
from mindsift.tasks.ranking.compare import compare_runs
from mindsift.tasks.ranking.judging import export_sentences, import_judgments
from mindsift.tasks.ranking.judgments import read_judgments
from mindsift.tasks.ranking.statistics import describe_judgments
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Kind
from mindsift.tasks.workspace.shards import Output


@stage
def store_ranking(out: Output, name, doc_ids, title):
    shared = {"run": name, "item": "1", "title": title}
    out.write(
        RANKINGS,
        [
            shared | {"rank": rank, "doc_id": doc_id, "score": -rank, "text": f"=text of {doc_id}"}
            for rank, doc_id in enumerate(doc_ids, start=1)
        ],
    )


@pytest.fixture
def rankings(run):
    lists = [
        ("a", ["007", "1e5", "x y", "z"], "Sad"),
        ("b", ["1e5", "w", "007"], "Sad"),
        ("c", ["w"], "Tired"),
    ]
    for name, doc_ids, title in lists:
        run.record(Kind.RANKING, name, [run.here(store_ranking(name, doc_ids, title))])
    run.publish()


def read_rows(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def labels(path):
    return dict(read_judgments(path)[["doc_id", "relevant"]].itertuples(index=False))


def test_the_sheet_is_blind_and_comes_back_with_its_ids_intact(run, rankings, tmp_path):
    sheet, swapped = tmp_path / "sheet.csv", tmp_path / "swapped.csv"
    export_sentences(run, ["a", "b"], sheet, depth=3)
    export_sentences(run, ["b", "a"], swapped, depth=3)
    assert sheet.read_bytes() == swapped.read_bytes()
    rows = read_rows(sheet)
    assert list(rows[0]) == ["pair", "topic", "text", "relevant", "copies"]
    assert all(row["text"].startswith("'=") for row in rows)

    sheet.write_text("My answers\n\nRelevant;Pair\n" + "\n".join(f" Yes ;{row['pair']}" for row in rows))
    import_judgments([sheet], tmp_path)
    assert labels(tmp_path / "majority.csv") == {"007": 1, "1e5": 1, "x y": 1, "w": 1}

    export_sentences(run, ["a"], tmp_path / "next.csv", depth=4, skip=tmp_path / "majority.csv")
    assert [row["pair"] for row in read_rows(tmp_path / "next.csv")] == ["pair 1 z"]


def test_export_refuses_to_overwrite_or_mix(run, rankings, tmp_path):
    with pytest.raises(InputError, match="different questionnaires"):
        export_sentences(run, ["a", "c"], tmp_path / "sheet.csv", depth=3)
    with pytest.raises(InputError, match=r"no ranking named 'd' \(it has: a, b, c\)"):
        export_sentences(run, ["d"], tmp_path / "sheet.csv", depth=3)
    (tmp_path / "sheet.csv").write_text("a day's work")
    with pytest.raises(InputError, match="exists"):
        export_sentences(run, ["a"], tmp_path / "sheet.csv", depth=3)


@given(st.lists(st.sampled_from(["yes", "no", ""]), min_size=1, max_size=5))
def test_majority_and_consensus_of_those_who_answered(tmp_path, answers):
    sheets = [tmp_path / f"judge{n}.csv" for n in range(len(answers))]
    for sheet, answer in zip(sheets, answers, strict=True):
        sheet.write_text(f"pair,relevant\npair 1 sure,y\npair 1 open,{answer}")
    import_judgments([*sheets, sheets[0]], tmp_path, overwrite=True)
    yes, no = answers.count("yes"), answers.count("no")
    assert labels(tmp_path / "majority.csv").get("open") == (yes > no if yes + no else None)
    assert labels(tmp_path / "consensus.csv").get("open") == (not no if yes + no else None)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("pair 1 a,my secret", "row 2: relevant must be yes, no or blank"),
        ("my secret post,yes", "row 2: the pair cell"),
        ("pair 1 a,yes\npair 1 a,no", "row 3: an earlier row"),
        ("pair 1 a,", "column is blank"),
    ],
)
def test_a_bad_sheet_is_refused_without_quoting_it(tmp_path, rows, message):
    (tmp_path / "judge.csv").write_text(f"pair,relevant\n{rows}")
    with pytest.raises(InputError, match=rf"judge\.csv.*{message}") as refusal:
        import_judgments([tmp_path / "judge.csv"], tmp_path / "out")
    assert "secret" not in str(refusal.value) and not (tmp_path / "out").exists()


def test_a_ranking_compares_with_a_run_file(home, rankings, tmp_path):
    (tmp_path / "qrels").write_text("1,x y,1\n1,007,0\n2,z,1")
    (tmp_path / "run").write_text("1 Q0 x%20y 1 0.5 r\n2 Q0 z 1 0.5 r")
    comparison = compare_runs(home, "a", str(tmp_path / "run"), tmp_path / "qrels")
    shown = [(row["item"], row["a_ap"], row["b_ap"], row["a_judged_at_10"]) for row in comparison.items]
    assert shown == [("1", 1 / 3, 1, 0.5), ("2", 0, 1, 0)]
    assert comparison.means[0] == pytest.approx(
        {"metric": "ap", "a": 1 / 6, "b": 1, "difference": -5 / 6, "a_wins": 0, "b_wins": 2, "p": 0.5}
    )


def test_statistics_of_judgments(tmp_path):
    (tmp_path / "qrels").write_text("1 0 a 1\n2 0 a 2\n1 0 b 0\n2 0 c 1")
    by_item, by_sentence, totals = describe_judgments([tmp_path / "qrels"])
    assert by_item.rows[0] == {"item": "1", "judged": 2, "relevant": 1, "share": 0.5}
    assert [(row["items"], row["sentences"]) for row in by_sentence.rows] == [(0, 1), (1, 1), (2, 1)]
    assert list(totals.rows[0].values()) == ["qrels", 3, 2, 4, 3, 0.75]
