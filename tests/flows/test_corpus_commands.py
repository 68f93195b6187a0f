from tests.reddit import history, write_dump


def test_review_then_export_and_import(cli, query, tmp_path):
    rows = [*history("ann", [1, 2], claim_on=3), *history("bob", [1, 2], claim_on=4), *history("cy", [1, 2])]
    cli("build-rsdd", write_dump(tmp_path / "RC.gz", rows), "--min-posts", 2, "--controls", 1)

    sheet = tmp_path / "claims.csv"
    assert "claims.csv: 2" in cli("export-claims", sheet).out
    sheet.write_bytes(sheet.read_bytes().replace(b"own_diagnosis,,", b"own_diagnosis,no,", 1))
    assert "may hold verdicts" in cli("export-claims", sheet, status=1).err
    assert "stored for depression: 1." in cli("import-verdicts", sheet).out
    cli("build-rsdd", "--min-posts", 2, "--controls", 1)

    cli("export-corpus", "rsdd", tmp_path / "release")
    cli("import-corpus", tmp_path / "release", "--name", "copy", "--drop-terms")
    users = "select user_id, label, split, n_posts from {}.users order by label"
    assert [user[1] for user in query(users.format("rsdd"))] == ["control", "diagnosed"]
    assert query(users.format("copy")) == query(users.format("rsdd"))
    assert query("select sum(term_posts) from copy.term_rates") == [(0,)]
