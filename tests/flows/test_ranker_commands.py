import csv
import json

from tests.ranker_fixtures import TEST_TIMES, TRAINING_TIMES, write_task


def test_from_no_judgments_to_a_better_ranker(cli, query, tmp_path):
    task, unseen = (
        write_task(tmp_path / "training", TRAINING_TIMES),
        write_task(tmp_path / "unseen", TEST_TIMES),
    )
    questionnaire, sheet = ("--questionnaire", task.questionnaire), tmp_path / "sheet.csv"
    cli("rank-symptoms", task.pool, *questionnaire, "--ranker", "similarity", "--name", "first")
    cli("export-sentences", "first", "--out", sheet, "--depth", 80)

    truth = task.qrels.read_text().splitlines()
    pairs = [row["pair"].split() for row in csv.DictReader(sheet.read_text("utf-8-sig").splitlines())]
    answers = [f"pair {item} {doc_id},{f'{item},0,{doc_id},1' in truth}" for _, item, doc_id in pairs]
    sheet.write_text("\n".join(["pair,relevant", *answers]))
    cli("import-judgments", sheet, "--out", tmp_path)
    qrels = tmp_path / "majority.csv"
    assert " 240 " in cli("describe-judgments", qrels).out

    cli("train-ranker", task.pool, "--qrels", qrels, "--name", "words", "--recipe", "tfidf", *questionnaire)
    assert query("select recipe, chosen from ranker_grid where run = 'words'") == [("tfidf", True)]
    cli("rank-symptoms", unseen.pool, "--ranker", "words", "--name", "trained")
    cli("rank-symptoms", unseen.pool, *questionnaire, "--ranker", "similarity", "--name", "untrained")
    compare = ("compare-runs", "trained", "untrained", "--qrels", unseen.qrels)
    assert json.loads(cli(*compare, "--json").out)["means"][0]["difference"] > 0.1
    assert "Means over 3 items" in cli(*compare).out
    assert "--questionnaire" in cli("train-ranker", task.pool, "--qrels", qrels, "--name", "x", status=1).err
