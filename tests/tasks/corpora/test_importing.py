import gzip
import json
from collections import Counter

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsift.tasks.claims.conditions import load_condition
from mindsift.tasks.cohort.rules import Rules
from mindsift.tasks.corpora.exporting import export_users
from mindsift.tasks.corpora.histories import LabelledUser
from mindsift.tasks.corpora.importing import import_users
from mindsift.tasks.corpora.rsdd_release import are_numeric, read_release, write_release
from mindsift.tasks.errors import InputError
from mindsift.tasks.workspace.manifest import Kind
from tests.corpus_files import write_split, write_subject
from tests.reddit import build, history, write_dump

CONDITION = load_condition("depression", "careful")


def imported(run, path, name="it", drop_terms=False):
    return import_users(run, path, name, CONDITION, drop_terms)


def rows(corpus, *columns):
    return [tuple(row.values()) for row in pa.concat_tables(corpus.posts(columns)).to_pylist()]


@pytest.fixture
def release(tmp_path):
    folder = tmp_path / "release"
    write_split(
        folder / "training.gz",
        (7, "depression", [[20, "later, on Zoloft"], [10.0, "ask u/Ann"], ["30", ""]]),
        (8, None, [[10, "unlabelled"], [20, "too"]]),
        (9, "control", []),
    )
    write_split(
        folder / "Validation.jsonl",
        b'\xef\xbb\xbf[{"id": 1, "label": "Control", "posts": [[5, "a\\ud83d\\u0000"]]}]\r',
        b"",
    )
    write_split(folder / "testing.gz", (3, "control", [[5, "line\u2028break"]]))
    return folder


def test_the_release_keeps_its_ids_and_splits(run, release, query):
    corpus = imported(run, release)
    run.publish()
    assert query("select user_id, label, split, n_posts from it.users order by ordinal") == [
        ("7", "diagnosed", "train", 3),
        ("9", "control", "train", 0),
        ("1", "control", "validation", 1),
        ("3", "control", "test", 1),
    ]
    assert rows(corpus, "post_id", "text") == [
        ("7-0", "ask u/[user]"),
        ("7-1", "later, on Zoloft"),
        ("7-2", ""),
        ("1-0", "a\ufffd\0"),
        ("3-0", "line\u2028break"),
    ]
    assert query("select reason, n from drops") == [("no_label", 2)]


def test_drop_terms_removes_and_counts_listed_posts(run, release, query):
    corpus = imported(run, release, drop_terms=True)
    run.publish()
    assert "later, on Zoloft" not in {text for (text,) in rows(corpus, "text")}
    assert corpus.users()["n_posts"].to_pylist() == [2, 0, 1, 1]
    assert query("select step, users, posts from it.funnel order by position") == [
        ("read", 5, 7),
        ("labelled", 4, 5),
        ("imported", 4, 4),
    ]


def test_export_then_import_changes_nothing(run, release, tmp_path):
    corpus = imported(run, release)
    export_users(corpus, tmp_path / "out")
    again = imported(run, tmp_path / "out", "again")
    assert again.users() == corpus.users()
    assert rows(again) == rows(corpus)
    written = json.loads(gzip.decompress((tmp_path / "out" / "testing.gz").read_bytes()))
    assert written == [{"id": 3, "label": "control", "posts": [[5, "line\u2028break"]]}]
    with pytest.raises(InputError, match=r"training\.gz: this file exists"):
        export_users(corpus, release)


def test_a_built_corpus_survives_export_and_cannot_be_imported_over(run, tmp_path):
    dump = write_dump(tmp_path / "RC.gz", [*history("ann", [1, 2], claim_on=3), *history("bob", [4, 5])])
    corpus = build(run, [dump], Rules(min_posts=2, controls=1))
    export_users(corpus, tmp_path / "out")
    columns = ("user_id", "created_at", "text")
    assert len(rows(corpus)) == 4
    assert rows(imported(run, tmp_path / "out"), *columns) == rows(corpus, *columns)
    with pytest.raises(InputError, match="built from dumps"):
        imported(run, tmp_path / "out", "rsdd")


@given(
    users=st.dictionaries(
        st.text("01a-", min_size=1),
        st.lists(st.tuples(st.integers(0, 2**31), st.text()), max_size=3),
        max_size=3,
    )
)
def test_the_writer_and_reader_agree(tmp_path_factory, users):
    folder = tmp_path_factory.getbasetemp() / "round"
    posts = {user_id: sorted(history) for user_id, history in users.items()}
    written = [
        LabelledUser(key, "control", "test", [t for t, _ in posts[key]], [x for _, x in posts[key]])
        for key in posts
    ]
    write_release(folder, written, are_numeric(list(posts)))
    read = read_release(folder / "testing.gz", "test")
    assert {user.user_id: list(zip(user.seconds, user.texts, strict=True)) for user in read} == posts


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'[{"id": 2, "label": "control", "posts": [[1, "secret', "line 2: not a user"),
        (b'[{"id": 2, "label": "control", "posts": [["secret", 1]]}]', "line 2: not a user"),
        (b'[{"id": 2, "label": "control", "posts": [[1, "secret\xff"]]}]', "line 2: .*not UTF-8"),
        ((2, "control", [[1_420_070_400_000, "secret"]]), "line 2: not a user"),
        ((2, "secret", []), "line 2: the label must be"),
    ],
)
def test_a_bad_line_is_named_without_its_text(run, tmp_path, line, cause):
    with pytest.raises(InputError, match=f"training.gz, {cause}") as error:
        imported(run, write_split(tmp_path / "training.gz", (1, "control", []), line))
    assert "secret" not in str(error.value)


def test_a_user_in_two_splits_or_a_cut_file_is_refused(run, release):
    write_split(release / "testing.gz", (7, "control", []))
    with pytest.raises(InputError, match=r"testing\.gz, line 1: .*already used in .*training\.gz, line 1"):
        imported(run, release)
    (release / "training.gz").write_bytes((release / "training.gz").read_bytes()[:-9])
    with pytest.raises(InputError, match=r"training\.gz: the file is cut short"):
        imported(run, release)
    (release / "training.gz").write_bytes(b"")
    with pytest.raises(InputError, match=r"training\.gz: the file is empty"):
        imported(run, release)
    assert not run.manifest.of(Kind.CORPUS)


@pytest.fixture
def erisk(tmp_path):
    folder = tmp_path / "erisk"
    labels = {f"train_subject{number}": int(number < 5) for number in range(15)}
    for subject in [*labels, "train_unlabelled"]:
        for chunk in (1, 2):
            path = folder / "train" / f"chunk_{chunk}" / f"{subject}_{chunk}.xml"
            write_subject(path, subject, (2 * chunk, "", "comment"), (2 * chunk - 1, "Title", ""))
    (folder / "train" / "risk_golden_truth.txt").write_text("".join(f"{s} {n}\n" for s, n in labels.items()))
    write_subject(
        folder / "test" / "chunk 1" / "subject1_1.xml", "subject1", (2, "", ""), (1, "", "hi u/bob")
    )
    (folder / "test" / "test_golden_truth.txt").write_text("Subject\tLabel\r\nSubject1\t\t1\r\n\r\n")
    return folder


def test_erisk_keeps_its_sets_and_chunks_and_holds_out_a_fifth(run, erisk, query):
    corpus = imported(run, erisk)
    run.publish()
    assert Counter(query("select split, label from it.users")) == {
        ("train", "diagnosed"): 4,
        ("train", "control"): 8,
        ("validation", "diagnosed"): 1,
        ("validation", "control"): 2,
        ("test", "diagnosed"): 1,
    }
    posts = rows(corpus, "kind", "chunk", "text")
    assert posts[:4] == [
        (kind, n, text) for n in (1, 2) for kind, text in [("submission", "Title"), ("comment", "comment")]
    ]
    assert posts[-1] == ("comment", 1, "hi u/[user]")
    assert query("select reason, n from drops order by 1") == [("no_label", 4), ("no_text", 1)]
    assert imported(run, erisk / "train", "train").users() == corpus.users().slice(0, 15)


@pytest.mark.parametrize(
    ("folder", "split"),
    [("test data", "test"), ("2022 (test cases)", "test"), ("Testing_Set", "test"), ("test_run", "train")],
)
def test_the_given_folder_can_say_that_it_is_a_test_set(run, tmp_path, folder, split):
    write_subject(tmp_path / folder / "xml" / "subject1.xml", "subject1", (1, "", "hi"))
    (tmp_path / folder / "xml" / "risk_golden_truth.txt").write_text("subject1 1")
    assert imported(run, tmp_path / folder).users()["split"].to_pylist() == [split]


def test_erisk_without_sound_labels_is_refused(run, erisk):
    truth = erisk / "test" / "test_golden_truth.txt"
    for content, cause in [
        ("subject1 2", "line 1: expected"),
        ("subject1 1\nsubject1 0", "line 2: .*other label"),
    ]:
        truth.write_text(content)
        with pytest.raises(InputError, match=f"test_golden_truth.txt, {cause}"):
            imported(run, erisk)
    truth.unlink()
    with pytest.raises(InputError, match="labels any subject of the test set"):
        imported(run, erisk)
    with pytest.raises(InputError, match="no labels"):
        imported(run, erisk / "test")
