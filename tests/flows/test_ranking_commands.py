import json

import pytest

from tests.ranker_fixtures import training_task  # noqa: F401


def test_a_pool_is_ranked_published_and_evaluated(cli, query, tmp_path, training_task):  # noqa: F811
    task, run_file = training_task, tmp_path / "runs" / "first.run"
    arguments = ["rank-symptoms", task.pool, "--questionnaire", task.questionnaire, "--top", 40]
    arguments += ["--qrels", task.qrels, "--out", run_file]
    assert "zero-shot-tiny" in cli(*arguments).out
    ranked = query("select item, doc_id, rank::text from rankings")
    lines = [line.split() for line in run_file.read_text().splitlines()]
    assert [(line[0], line[2], line[3]) for line in lines] == ranked
    assert len(ranked) == 3 * 40
    assert query("select text like 'I can''t sleep%' from rankings where item = 'sleep' and rank = 1") == [
        (True,)
    ]
    means = json.loads(cli("evaluate-run", run_file, "--qrels", task.qrels, "--json").out)
    assert means == pytest.approx(dict(query("select metric, value from metrics where scope = 'all'")))
    assert list(means) == ["ap", "r_prec", "p_at_10", "ndcg"]
    assert query("select count(distinct scope) from metrics") == [(4,)]

    cli(*arguments)
    assert query("select shards_computed from runs") == [(0,)]
    assert "would overwrite" in cli(*arguments[:-1], task.qrels, status=1).err
