import json
import random
import shutil
from dataclasses import dataclass
from itertools import product
from uuid import uuid4

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from mindsift.data_contracts.ranking import RANKING_RUNS, RANKINGS
from mindsift.models.encoder import load_encoder
from mindsift.tasks.access import open_run
from mindsift.tasks.errors import InputError
from mindsift.tasks.questionnaires import Questionnaire, load_questionnaire
from mindsift.tasks.ranking import pool as pool_module
from mindsift.tasks.ranking import rank as rank_module
from mindsift.tasks.ranking import screening
from mindsift.tasks.ranking.pool import split_pool
from mindsift.tasks.ranking.rank import rank_scores, score_pool
from mindsift.tasks.ranking.results import record_ranking
from mindsift.tasks.ranking.spec import resolve_ranker
from tests.ranker_fixtures import QUESTIONNAIRE, STATES, TRAINING_TIMES, small_encoder  # noqa: F401

PEOPLE = ["I", "We", "They", "My friends", "The neighbours", "Some people"]
TEXTS = [" ".join(words) for states in STATES.values() for words in product(PEOPLE, states, TRAINING_TIMES)]


@dataclass(frozen=True)
class DigitRanker:
    """A ranker, and its own spec, whose scores are the digits of the text: ties abound."""

    questionnaire: Questionnaire
    name: str = "digits"
    encoder = encoder_source = None
    reader_share = 0
    items = ("sleep", "food", "tears")

    def load(self):
        return self

    def score(self, texts, _):
        return np.array([list(text) for text in texts], dtype=np.float32)


@pytest.fixture
def questionnaire(tmp_path):
    (tmp_path / "tiny.yaml").write_text(QUESTIONNAIRE)
    return str(tmp_path / "tiny.yaml")


@pytest.fixture
def spec(run, questionnaire, small_encoder):  # noqa: F811
    return resolve_ranker(run, questionnaire=questionnaire, encoder=small_encoder)


def write_pool(folder, *files):
    folder = folder / uuid4().hex
    folder.mkdir()
    for number, rows in enumerate(files):
        lines = [json.dumps({"doc_id": doc_id, "text": text}) for doc_id, text in rows]
        (folder / f"{number}.jsonl").write_text("\n".join(lines))
    return folder


def numbered(texts):
    return [(f"d{number}", text) for number, text in enumerate(texts)]


def rank(run, spec, folder, top, **options):
    pool = split_pool(run, [folder])
    return rank_scores(run, spec, pool, score_pool(run, spec, pool, top, **options), top, "test")


def lists(shards):
    rows = shards[0].read(RANKINGS).to_pylist()
    return [(row["item"], row["rank"], row["doc_id"], row["score"], row["text"]) for row in rows]


@settings(max_examples=20)
@given(seed=st.integers(), top=st.integers(1, 12), slice_rows=st.integers(5, 40), ids=st.integers(1, 60))
def test_the_sharded_top_equals_a_plain_sort(
    run, tmp_path, monkeypatch, questionnaire, seed, top, slice_rows, ids
):
    monkeypatch.setattr(pool_module, "SLICE_ROWS", (slice_rows, slice_rows))
    chance = random.Random(seed)
    rows = [(f"é{chance.randrange(ids)}", "".join(chance.choices("01234", k=3))) for _ in range(50)]
    expected = []
    for column, item in enumerate(DigitRanker.items):
        ordered = sorted(rows, key=lambda row: row[1])
        ordered.sort(key=lambda row: (row[1][column], row[0]), reverse=True)
        best = {}
        for doc_id, text in ordered:
            best.setdefault(doc_id, (doc_id, float(text[column]), text))
        expected += [(item, place, *row) for place, row in enumerate(list(best.values())[:top], start=1)]
    cut = chance.randrange(len(rows))
    folder = write_pool(tmp_path, rows[cut:], rows[:cut])
    assert lists(rank(run, DigitRanker(load_questionnaire(questionnaire)), folder, top)) == expected


def test_half_precision_still_gives_the_librarys_float32_ranking(run, tmp_path, questionnaire, small_encoder):  # noqa: F811
    folder = str(shutil.copytree(small_encoder, tmp_path / "encoder"))
    encoder, spec = (
        load_encoder(folder),
        resolve_ranker(run, questionnaire=questionnaire, encoder=folder),
    )
    encoder.dtype = torch.bfloat16
    with torch.backends.mkldnn.flags(
        enabled=False, allow_tf32=None
    ):  # It lacks bfloat16 on older processors.
        shards = rank(run, spec, write_pool(tmp_path, numbered(TEXTS)), 20)
    assert any(shard.meta.get("rounding") for shard in shards)
    examples = [item.examples[0] for item in spec.questionnaire.items]
    cosines = encoder.model.encode(examples) @ encoder.model.encode(TEXTS).T
    expected = -np.sort(-cosines)[:, :20].ravel()
    np.testing.assert_allclose([score for *_, score, _ in lists(shards)], expected, atol=2e-6)


def test_workers_slices_and_file_order_change_no_rank_and_equal_texts_tie(run, tmp_path, monkeypatch, spec):
    rows = numbered(TEXTS + TEXTS[:100])
    whole = lists(rank(run, spec, write_pool(tmp_path, rows), 30))
    monkeypatch.setattr(pool_module, "SLICE_ROWS", (97, 97))
    with open_run(tmp_path / "on_dask", workers=2) as parallel:
        pieces = lists(rank(parallel, spec, write_pool(tmp_path, rows[:200:-1], rows[:201]), 30))
    assert [row[:3] for row in pieces] == [row[:3] for row in whole]
    assert len({(item, score, text) for item, _, _, score, text in pieces}) == len(
        {(item, text) for item, *_, text in pieces}
    )


def test_stored_embeddings_serve_another_questionnaire_without_encoding(run, tmp_path, monkeypatch, spec):
    folder = write_pool(tmp_path, numbered(TEXTS))
    other = resolve_ranker(run, questionnaire="gad-7", encoder=spec.encoder)
    expected = lists(rank(run, other, folder, 5))
    rank(run, spec, folder, 5, store_embeddings=True)
    monkeypatch.setattr(load_encoder(spec.encoder), "encode_tokens", None)
    found = lists(rank(run, other, folder, 5))
    assert [row[:3] for row in found] == [row[:3] for row in expected]


def test_deleting_stored_embeddings_breaks_nothing(run, query, tmp_path, spec):
    folder = write_pool(tmp_path, numbered(TEXTS[:50]))
    record_ranking(run, "test", rank(run, spec, folder, 5, store_embeddings=True), None)
    shutil.rmtree(run.home / "shards" / "embed-slice")
    run.publish()
    assert query("select count(*) from rankings") == [(15,)]
    assert len(lists(rank(run, spec, folder, 5))) == 15


def test_screening_finds_the_exact_lists_from_a_part_of_the_pool(run, tmp_path, monkeypatch, spec):
    monkeypatch.setattr(screening, "SAMPLE", (150, 150))
    chance, words = random.Random(0), sorted(set(" ".join(TEXTS).split()))
    folder = write_pool(tmp_path, numbered(" ".join(chance.sample(words, 5)) for _ in range(3000)))
    screened, exact = rank(run, spec, folder, 10, screen=True), rank(run, spec, folder, 10)
    [facts] = screened[0].read(RANKING_RUNS).to_pylist()
    assert facts["screened"]
    assert facts["scored"] < 1000
    found, wanted = ({(row[0], row[2]): row[3] for row in lists(each)} for each in (screened, exact))
    assert sum(found.get(pair) == pytest.approx(score, abs=1e-6) for pair, score in wanted.items()) >= 29
    computed = run.computed
    assert rank(run, spec, folder, 10, screen=True) == screened
    assert run.computed == computed


def test_a_small_pool_is_ranked_exactly_even_with_screen(run, tmp_path, spec):
    [ranking, *_] = rank(run, spec, write_pool(tmp_path, numbered(TEXTS[:3])), 10, screen=True)
    assert ranking.read(RANKING_RUNS)["screened"].to_pylist() == [False]
    assert ranking.rows(RANKINGS) == 9


@pytest.mark.parametrize(("limit", "warned"), [(49, True), (50, False)])
def test_a_long_run_is_announced_with_the_way_out(run, tmp_path, monkeypatch, capsys, spec, limit, warned):
    monkeypatch.setattr(rank_module, "_MANY_SENTENCES", limit)
    rank(run, spec, write_pool(tmp_path, numbered(TEXTS[:50])), 5)
    assert ("--screen" in capsys.readouterr().err) == warned


def test_a_folder_without_a_model_is_named(run, tmp_path):
    (tmp_path / "hollow").mkdir()
    spec = resolve_ranker(run, encoder=str(tmp_path / "hollow"))
    with pytest.raises(InputError, match="hollow: cannot load this encoder"):
        rank(run, spec, write_pool(tmp_path, numbered(TEXTS * 4)), 5)
