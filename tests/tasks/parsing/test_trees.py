import shutil
from dataclasses import replace

import pytest

from mindsift.data_contracts.trees import TREES
from mindsift.models.users.reading import Reading
from mindsift.tasks.claims.conditions import load_condition
from mindsift.tasks.corpora.importing import import_users
from mindsift.tasks.errors import InputError
from mindsift.tasks.parsing import trees
from mindsift.tasks.parsing.trees import ensure_trees, parse_corpus
from mindsift.tasks.synthetic.users import PLANTED, write_release
from mindsift.tasks.users.splits import CorpusReader
from mindsift.tasks.workspace.manifest import Kind
from mindsift.tasks.workspace.shards import read_parts

FEW = Reading(max_posts=3, max_tokens=4)


@pytest.fixture
def release(tmp_path):
    return write_release(tmp_path / "release", replace(PLANTED, groups=3), background=["We like the dog."])


@pytest.fixture
def corpus(run, release):
    return import_users(run, release, "toy", load_condition("depression", "careful"), False)


def test_exactly_what_the_models_read_is_parsed(run, corpus, stanza_dir, query, monkeypatch):
    monkeypatch.setattr(trees, "SHARD_POSTS", 8)
    parts = ensure_trees(run, corpus, FEW, str(stanza_dir))
    reader = CorpusReader(corpus, FEW, parts)
    for batch in reader.users(corpus.users()).batches(trees=True):
        assert set(batch.trees["post"].to_pylist()) == set(range(len(batch.posts)))
    run.publish()
    lengths = "SELECT sum(len(words)) AS words FROM toy.trees GROUP BY kind, post_id"
    assert query(f"SELECT count(*), max(words) FROM ({lengths})") == [(6 * 3, 4)]
    assert query("SELECT count(*) FROM toy.trees ANTI JOIN toy.posts USING (user_id, kind, post_id)") == [
        (0,)
    ]
    left_out = query("SELECT sum(n) FROM drops WHERE stage = 'parse-posts'")[0][0]
    assert query("SELECT count(*) FROM toy.posts") == [(6 * 3 + left_out,)]


def test_slicing_changes_no_tree(run, corpus, stanza_dir, monkeypatch):
    def parsed():
        parse_corpus(run, corpus, str(stanza_dir), None)
        return read_parts(TREES, [file for part in ensure_trees(run, corpus, FEW) for file in part])

    whole = parsed()
    monkeypatch.setattr(trees, "SHARD_POSTS", 7)
    assert parsed().equals(whole)
    assert len(set(whole["post_id"].to_pylist())) == sum(corpus.users()["n_posts"].to_pylist())


def test_a_rerun_parses_only_a_lost_shard(run, corpus, stanza_dir):
    parse_corpus(run, corpus, str(stanza_dir))
    shutil.rmtree(run.recorded(Kind.TREES, "toy")[0].folder)
    before = run.computed
    parse_corpus(run, corpus, str(stanza_dir))
    assert run.computed == before + 1


def test_trees_are_reused_until_the_reading_outgrows_them_or_the_model_changes(
    run, corpus, stanza_dir, tmp_path
):
    first = ensure_trees(run, corpus, FEW, str(stanza_dir))
    assert ensure_trees(run, corpus, replace(FEW, max_posts=2)) == first
    assert ensure_trees(run, corpus, FEW, str(stanza_dir)) == first
    assert ensure_trees(run, corpus, FEW, str(shutil.copytree(stanza_dir, tmp_path / "other"))) != first
    for change in ({"max_posts": 4}, {"max_tokens": 5}, {"take": "latest"}, {"post_seed": 1}):
        assert ensure_trees(run, corpus, FEW) != ensure_trees(run, corpus, replace(FEW, **change))
        parse_corpus(run, corpus, str(stanza_dir), FEW)


def test_the_command_publishes_trees_or_names_the_missing_model(cli, query, release, stanza_dir, tmp_path):
    cli("import-corpus", release, "--name", "toy")
    refusal = cli("parse-posts", "--corpus", "toy", "--stanza-dir", tmp_path / "nowhere", status=1)
    assert "nowhere: this is not a Stanza model folder" in refusal.err
    cli("parse-posts", "--corpus", "toy", "--stanza-dir", stanza_dir, "--everything")
    assert query("SELECT count(DISTINCT post_id) FROM toy.trees") == query("SELECT count(*) FROM toy.posts")
    assert query("SELECT mode(heads) FROM toy.trees WHERE words[1] = 'We'") == [([2, 0, 4, 2, 2],)]


def test_a_damaged_model_is_bad_input(run, corpus, stanza_dir, tmp_path):
    folder = shutil.copytree(stanza_dir, tmp_path / "damaged")
    (folder / "resources.json").write_text("{")
    with pytest.raises(InputError, match="damaged: not a usable"):
        parse_corpus(run, corpus, str(folder))
