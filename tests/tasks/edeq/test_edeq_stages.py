import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsift.models.recipes import EDEQ_RECIPES
from mindsift.tasks.edeq import writings as writings_module
from mindsift.tasks.edeq.answer_files import read_answers
from mindsift.tasks.edeq.cross_validation import cross_validate, plan_folds, shuffle_answers
from mindsift.tasks.edeq.options import choose_ranker, choose_recipe
from mindsift.tasks.edeq.prediction import check_submission_path, predict_answers, ranker_of
from mindsift.tasks.edeq.training import find_writing_topics, fit_recipe, match_answers, train_model
from mindsift.tasks.edeq.writings import read_writings, score_writings
from mindsift.tasks.errors import InputError
from mindsift.tasks.rankers.options import plan_training
from mindsift.tasks.rankers.sentences import gather_sentences
from mindsift.tasks.rankers.training import record_ranker, search_grid, train_chosen
from mindsift.tasks.ranking.pool import split_pool
from mindsift.tasks.synthetic.edeq import WORDING, Population, write_collection
from mindsift.tasks.trained import ModelFolder
from mindsift.tasks.workspace.manifest import Kind, Ref
from tests.edeq_fixtures import write_subject

AVERAGE, EVIDENCE = EDEQ_RECIPES["average"], EDEQ_RECIPES["evidence"]


def prepare(run, folder, population, ranker="similarity"):
    write_collection(folder, population, seed=0)
    ranker = choose_ranker(run, [EVIDENCE], ranker, None, None)
    writings = score_writings(run, read_writings(run, [str(folder / "train")]), ranker)
    return writings, read_answers(folder / "train_answers.txt"), ranker


@pytest.mark.parametrize("subject", ["absent", "blank"])
def test_a_subject_with_answers_but_no_writings_is_named(run, tmp_path, subject):
    write_subject(tmp_path / "xml", "present", "Hello there.")
    write_subject(tmp_path / "xml", "blank", "[removed]")
    writings = read_writings(run, [str(tmp_path / "xml")])
    with pytest.raises(InputError, match=rf"answers\.txt: there are answers but no writings for {subject}$"):
        match_answers({"present": [0] * 22, subject: [0] * 22}, Path("answers.txt"), writings)


def test_options_give_any_mix_of_stages():
    assert choose_recipe(None) == EVIDENCE
    mixes = [choose_recipe(None, "r,c,r", 1), choose_recipe("RELAI-4", shared_layers=2)]
    assert [(mix.name, *mix.settings.values()) for mix in mixes] == [
        ("relai-rcr-1", "RCR", 1),
        ("relai-rrr-2", "RRR", 2),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("relai-5",), "choose from evidence"),
        (("evidence", "CCC"), "belong to the relai recipes"),
        ((None, "CC"), "three letters"),
    ],
)
def test_impossible_recipes_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        choose_recipe(*options)


def test_another_questionnaire_and_a_dangerous_output_are_refused(run):
    with pytest.raises(InputError, match="has no item 22"):
        choose_ranker(run, [EVIDENCE], "similarity", "bdi-ii", None)
    with pytest.raises(InputError, match="not a folder or an XML file"):
        check_submission_path(None, "writings/subject1.xml")


def test_a_copied_model_answers_every_subject_and_quotes_their_own_sentences(
    run, query, tmp_path, monkeypatch
):
    writings, sheets, ranker = prepare(run, tmp_path, Population(10, 0, writings=8, sign_share=0.5))
    train_model(run, "first", EVIDENCE, writings, sheets, ranker, seed=0)
    shutil.copytree(ModelFolder.find(run, Kind.EDEQ_MODEL, "first").path, tmp_path / "copy")
    model = ModelFolder.find(run, Kind.EDEQ_MODEL, str(tmp_path / "copy"))
    monkeypatch.setattr(writings_module, "PART_SENTENCES", 2)
    write_subject(tmp_path / "new", "a", "The bus was late. I told u/somebody that I fasted for two days.")
    write_subject(tmp_path / "new", "b", "I cannot look in the mirror.")
    write_subject(tmp_path / "new", "c", " ")
    new = score_writings(run, read_writings(run, [str(tmp_path / "new")]), ranker_of(model))
    predict_answers(run, "new", model, new, tmp_path / "out.txt")
    run.publish()
    stored = query("select subject, list(answer order by item) from answers group by all order by all")
    assert len(new.scored) == 2
    assert stored == list(read_answers(tmp_path / "out.txt").items())
    assert [subject for subject, _ in stored] == ["a", "b", "c"]
    assert query("select subject, text from answer_evidence where item = 2 and rank = 1 order by all") == [
        ("a", "I told u/[user] that I fasted for two days."),
        ("b", "I cannot look in the mirror."),
    ]

    assert {file.suffix for file in model.path.iterdir()} == {".json", ".yaml", ".safetensors"}
    (model.path / "weights.safetensors").write_bytes(b"cut")
    with pytest.raises(InputError, match=r"weights\.safetensors: damaged"):
        model.arrays()


@pytest.mark.parametrize("options", [("evidence",), ("relai-1",), (None, "RCR"), ("average",)])
def test_a_saved_model_answers_as_before(run, tmp_path, options):
    writings, sheets, ranker = prepare(run, tmp_path, Population(6, 0, writings=3, sign_share=0.5))
    recipe, histories = choose_recipe(*options), writings.histories(list(sheets))
    topics = run.here(find_writing_topics(writings, list(sheets), 0))
    expected = fit_recipe(recipe, histories, list(sheets.values()), topics, 0).predict(histories)
    train_model(run, "m", recipe, writings, sheets, ranker, seed=0)
    predict_answers(run, "m", ModelFolder.find(run, Kind.EDEQ_MODEL, "m"), writings, tmp_path / "out.txt")
    assert list(read_answers(tmp_path / "out.txt").values()) == expected.tolist()


def test_a_model_remembers_a_trained_ranker_even_one_without_an_encoder(run, tmp_path):
    signs = [(item, text) for item, texts in WORDING["signs"].items() for text in texts]
    (tmp_path / "pool.csv").write_text(
        "doc_id,text\n" + "".join(f'd{number},"{text}"\n' for number, (_, text) in enumerate(signs))
    )
    (tmp_path / "qrels").write_text(
        "".join(f"{item} 0 d{number} 1\n" for number, (item, _) in enumerate(signs))
    )
    plan = plan_training("words", str(tmp_path / "qrels"), "ede-q", "tfidf")
    pool = split_pool(run, [tmp_path / "pool.csv"])
    choice = search_grid(run, plan, gather_sentences(run, pool, plan))
    record_ranker(run, plan, pool, choice, train_chosen(run, choice))
    run.publish()
    writings, sheets, ranker = prepare(run, tmp_path, Population(5, 0, writings=4), "words")
    train_model(run, "first", EVIDENCE, writings, sheets, ranker, seed=0)
    assert (ranker.name, ranker.encoder) == ("words", None)
    assert run.entry(Kind.EDEQ_MODEL, "first").made_from == [Ref(Kind.RANKER, "words")]
    run.remove([Ref(Kind.RANKER, "words")])
    run.publish_and_free()
    assert ranker_of(ModelFolder.find(run, Kind.EDEQ_MODEL, "first")).digest == ranker.digest


@given(st.integers(5, 30), st.integers(2, 5), st.integers(0, 99))
def test_each_repeat_holds_every_subject_out_once(count, n_folds, seed):
    subjects = [f"s{number:02}" for number in range(count)]
    folds = plan_folds(subjects, n_folds, 2, seed)
    assert all(sorted(fold.training + fold.held_out) == subjects for fold in folds)
    for repeat in (0, 1):
        assert sorted(name for fold in folds if fold.repeat == repeat for name in fold.held_out) == subjects


def test_topics_come_from_the_training_subjects_alone(run, tmp_path):
    for subject, text in [("a", "My guitar is out of tune"), ("b", "I baked rye bread"), ("c", "Tax is due")]:
        write_subject(tmp_path / "xml", subject, *(f"{text}, day {day}." for day in range(18)))
    ranker = choose_ranker(run, [EDEQ_RECIPES["relai-0"]], "similarity", None, None)
    writings = score_writings(run, read_writings(run, [str(tmp_path / "xml")]), ranker)
    centres = np.load(run.here(find_writing_topics(writings, ["a", "c"], 0)).folder / "topics.npy")
    closest = [(history.embeddings @ centres.T).max() for history in writings.histories(["a", "b", "c"])]
    assert [cosine > 0.9 for cosine in closest] == [True, False, True]


def test_cross_validation_finds_the_signal_and_none_in_shuffled_answers(run, query, tmp_path):
    writings, sheets, _ = prepare(run, tmp_path, Population(60, 0, writings=25, sign_share=0.5))
    folds = plan_folds(list(sheets), 4, 2, seed=0)
    cross_validate(run, "true", [EVIDENCE], writings, sheets, folds, seed=0)
    cross_validate(run, "shuffled", [EVIDENCE], writings, shuffle_answers(sheets, 0), folds, seed=0)
    run.publish()
    rows = query("select run, value, low, high from metrics where metric = 'mae_minus_average'")
    gaps = {name: interval for name, *interval in rows}
    assert gaps["true-evidence"][2] < -0.2
    assert gaps["shuffled-evidence"][1] < 0 < gaps["shuffled-evidence"][2] + 0.05
    assert gaps["true-average"] == [0, 0, 0]


def test_no_fold_sees_the_answers_it_is_scored_on(run, query, tmp_path):
    for subject in "ab":
        write_subject(tmp_path / "xml", subject, "Hello there.")
    sheets = {"a": [0] * 22, "b": [6] * 22}
    writings = read_writings(run, [str(tmp_path / "xml")])
    cross_validate(run, "cv", [AVERAGE], writings, sheets, plan_folds(["a", "b"], 2, 1, seed=0), seed=0)
    run.publish()
    assert query("select value from metrics where metric = 'mae'") == [(6,)]
