from tests.reddit import history, write_dump


def test_ingest_build_query_and_drop(cli, tmp_path):
    dump = write_dump(
        tmp_path / "RC.zst", [*history("ill", range(3), claim_on=9), *history("well", range(3))]
    )
    assert "no dump has been ingested" in cli("build-rsdd", status=1).err
    cli("ingest", dump)
    assert "The cohort is empty" in cli("build-rsdd").out
    cli("build-rsdd", "--min-posts", 3, "--name", "my-cohort")
    assert cli("sql", 'select label from "my-cohort".users').out == "label\ndiagnosed\ncontrol\n"
    cli("build-rsdd", dump, "--min-posts", 3, "--name", "my-cohort")
    assert cli("sql", "select shards_computed as n from runs where run = 'my-cohort'").out == "n\n0\n"
    cli("drop-source", dump)
    assert cli("sql", "select count(*) as n from posts").out == "n\n0\n"


def test_a_failure_is_one_message(cli, tmp_path):
    assert "there is no workspace here" in cli("sql", "select 1", status=1).err
    assert (
        cli("ingest", tmp_path / "nowhere", status=1).err
        == f"mindsift: {tmp_path}/nowhere: no such file or folder\n"
    )
    assert "cannot name a corpus" in cli("build-rsdd", "--name", "main", status=1).err
    assert "nothing does not exist" in cli("sql", "from nothing", status=1).err


def test_a_build_can_parse_its_corpus(cli, query, tmp_path, stanza_dir):
    dump = write_dump(tmp_path / "RC.zst", history("ill", range(3), body="We like the dog.", claim_on=9))
    assert "none" in cli("build-rsdd", dump, "--parse", "--stanza-dir", tmp_path / "none", status=1).err
    cli("build-rsdd", dump, "--min-posts", 3, "--parse", "--stanza-dir", stanza_dir)
    assert query("select count(distinct post_id) from rsdd.trees") == [(3,)]
