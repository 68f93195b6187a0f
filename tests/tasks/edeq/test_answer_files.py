import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsift.models.edeq.scale import ITEMS
from mindsift.tasks.edeq.answer_files import read_answers, write_answers
from mindsift.tasks.edeq.evaluation import evaluate_answers
from mindsift.tasks.errors import InputError

SHEET = [number % 7 for number in range(22)]
CELLS = list(map(str, SHEET))
LINE = " ".join(["s1", *CELLS])


@given(
    st.dictionaries(
        st.from_regex(r"[A-Za-z0-9_-]{1,12}", fullmatch=True),
        st.lists(st.integers(0, 6), min_size=22, max_size=22),
        min_size=1,
    )
)
def test_what_is_written_is_read_back(tmp_path, sheets):
    write_answers(tmp_path / "answers.txt", sheets)
    assert read_answers(tmp_path / "answers.txt") == sheets


@pytest.mark.parametrize(
    "content",
    [
        f"\r\n  {LINE} \r\n\r\n".encode("utf-8-sig"),
        LINE.replace(" ", "\t").encode("utf-16"),
        f"# from the clinic\n{LINE.replace(' ', '.0; ').replace('s1.0', 's1')}\n;;;".encode(),
        f"Answers, 2024\nid,{','.join(f'Q{item}' for item in ITEMS)}\n{LINE.replace(' ', ',')}".encode(),
        f"id {' '.join(map(str, range(1, 23)))}\n{LINE}".encode(),
        f"id {' '.join(map(str, ITEMS[::-1]))}\ns1 {' '.join(CELLS[::-1])}".encode(),
    ],
    ids=["windows", "utf-16", "decimals", "title and header", "counted header", "other order"],
)
def test_a_file_is_read_however_it_was_saved(tmp_path, content):
    (tmp_path / "answers.txt").write_bytes(content)
    assert read_answers(tmp_path / "answers.txt") == {"s1": SHEET}


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["s2", *CELLS[:-1], "7"], "item 28 is '7'"),
        (["s2", "-1", *CELLS[1:]], "item 1 is '-1'"),
        (["s2", *CELLS[:12], "2.5", *CELLS[13:]], "item 19 is '2.5'"),
        (["s2", *CELLS[1:]], "found 21 answers"),
        (["s2", *CELLS, "0"], "found 23 answers"),
        (["s2"], "found 0 answers"),
        (["s1", *CELLS], "s1 already has answers on line 1"),
    ],
)
def test_a_bad_line_is_named(tmp_path, cells, message):
    (tmp_path / "answers.txt").write_text(f"{LINE}\n\n{' '.join(cells)}\n")
    with pytest.raises(InputError, match=f"answers.txt, line 3: .*{message}"):
        read_answers(tmp_path / "answers.txt")


def test_an_empty_file_is_refused(tmp_path):
    (tmp_path / "answers.txt").write_text("\n")
    with pytest.raises(InputError, match="holds no answers"):
        read_answers(tmp_path / "answers.txt")


def test_evaluation_pairs_lines_by_subject_and_needs_every_one(tmp_path):
    truth, predicted = tmp_path / "truth.txt", tmp_path / "predicted.txt"
    write_answers(truth, {"s1": [0] * 22, "s2": [6] * 22})
    write_answers(predicted, {"s3": [3] * 22, "s2": [5] * 22, "s1": [0] * 22})
    assert evaluate_answers(predicted, truth)["mae"] == 0.5
    with pytest.raises(InputError, match=r"truth\.txt: no line for s3"):
        evaluate_answers(truth, predicted)


@pytest.mark.parametrize("form", ["plain", "csv", "indexed", "parquet"])
def test_answers_to_all_28_items_are_read(tmp_path, form):
    answers = {f"q{item}": item % 7 if item in ITEMS else 30 for item in range(1, 29)}
    frame, path = pd.DataFrame([{"subject": "a"} | answers]), tmp_path / f"answers.{form}"
    if form == "parquet":
        frame.to_parquet(path)
    elif form == "plain":
        frame.to_csv(path, sep=" ", header=False, index=False)
    else:
        frame.assign(q15=None).to_csv(path, index=form == "indexed")
    assert read_answers(path) == {"a": [item % 7 for item in ITEMS]}
