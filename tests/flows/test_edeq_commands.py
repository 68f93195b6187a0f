import json

from mindsift.tasks.synthetic.edeq import Population, write_collection


def test_train_predict_evaluate_and_compare(cli, query, tmp_path):
    write_collection(tmp_path, Population(8, 3, writings=2, sign_share=0.5), seed=0)
    training = [tmp_path / "train", "--answers", tmp_path / "train_answers.txt"]
    scoring = [tmp_path / "out.txt", "--answers", tmp_path / "test_answers.txt"]
    cli("train-edeq", *training, "--name", "first")
    cli("predict-edeq", tmp_path / "test", "--model", "first", "--out", tmp_path / "out.txt")
    assert query("select run, count(distinct subject), count(*) from answers group by run") == [
        ("first", 3, 66)
    ]

    printed = json.loads(cli("evaluate-edeq", *scoring, "--json").out)
    cli("evaluate-edeq", *scoring, "--name", "first")
    assert {"mzoe", "mae", "mae_macro", "rs", "ecs", "scs", "wcs", "ged"} <= set(printed)
    assert dict(query("select metric, value from metrics where run = 'first'")) == printed

    cli("compare-edeq", *training, "--recipe", "all-0", "--stages", "RCR", "--folds", 2, "--repeats", 1)
    compared = query("select distinct run from metrics where scope = 'cross-validation' order by run")
    assert compared == [("cv-all-0",), ("cv-average",), ("cv-relai-rcr-0",)]

    refused = cli("train-edeq", tmp_path / "test", *training[1:], "--name", "second", status=1)
    assert "no writings for synthetic0000" in refused.err


def test_ids_match_whatever_their_case(cli, tmp_path):
    write_collection(tmp_path, Population(4, 2, writings=2), seed=0)
    for answers in tmp_path.glob("*_answers.txt"):
        answers.write_text(answers.read_text().upper())
    training = [tmp_path / "train", "--answers", tmp_path / "train_answers.txt", "--recipe", "average"]
    cli("train-edeq", *training, "--name", "m")
    cli("compare-edeq", *training, "--folds", 2)
    cli("predict-edeq", tmp_path / "test", "--model", "m", "--out", tmp_path / "out.txt")
    scored = cli("evaluate-edeq", tmp_path / "out.txt", "--answers", tmp_path / "test_answers.txt", "--json")
    assert json.loads(scored.out)["mae"] > 0 and not scored.err
