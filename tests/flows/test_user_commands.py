from dataclasses import replace

from mindsift.tasks.synthetic.users import PLANTED, write_release


def test_train_then_score_another_corpus(cli, query, tmp_path, stanza_dir):
    for seed, name in enumerate(["first", "second"]):
        cli(
            "import-corpus",
            write_release(tmp_path / name, replace(PLANTED, groups=9), seed=seed),
            "--name",
            name,
        )
    assert "it has: none" in cli("score-users", "--corpus", "second", "--run", "first-lstm", status=1).err

    options = [
        "--epochs",
        2,
        "--set",
        "hidden=8",
        "--trials",
        1,
        "--max-posts",
        3,
        "--stanza-dir",
        stanza_dir,
    ]
    trained = cli("train-users", "--corpus", "first", "--model", "tree-lstm", "screened", *options)
    assert all(f"first-{name}" in trained.out for name in ("tree-lstm", "screened", "dates-and-counts"))
    assert query("select parameters ->> 'max_posts' from runs where run = 'first-tree-lstm'") == [("3",)]
    assert query("select count(*) from losses") == [(2,)]
    assert query("select count(*) from mcnemar") == [(6,)]
    explained = (
        "select count(distinct user_id) from user_evidence join first.posts using (user_id, kind, post_id)"
    )
    assert query(explained) == [(12,)]

    cli("score-users", "--corpus", "second", "--run", "first-tree-lstm", "--stanza-dir", stanza_dir)
    assert query("select count(*), bool_or(seen) from user_scores where corpus = 'second'") == [(18, False)]
