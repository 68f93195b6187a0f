import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsift.tasks.errors import InputError
from mindsift.tasks.users.lexicons import read_emotion_lexicon, read_liwc

CATEGORIES = {"joy": ["glad", "sunn*"], "low": ["glum", "sunn*"]}
DIC = "%\n1\tjoy\n2\tlow\n%\nglad\t1\nglum\t2\nsunn*\t1\t2\n"
TRIPLES = "glad\tjoy\t1\nglad\tlow\t0\nglum\tjoy\t0\nglum\tlow\t1\nsunn*\tjoy\t1\nsunn*\tlow\t1\n"


def saved(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("liwc.dic", DIC),
        ("LIWC.DIC", "\ufeff" + DIC.upper().replace("\n", "\t\t\r\n\r\n")),
        ("spaces.dic", "My dictionary\n" + DIC.replace("\t", "  ")),
        ("nested.dic", DIC.replace("1\tjoy", "\t01\tjoy")),
        ("2007.dic", DIC.replace("glad\t1", "glad\t<of>2/1").replace("glum\t2", "glum\t(02 1)1/2\t(02 1)1")),
        ("22.dicx", "DicTerm,joy,low\nglad,X,\nglum,,X\nsunn*,X,X\n"),
        ("moved.csv", "joy,Word,low\nX,glad,\n,glum,X\nX,sunn*,X\n"),
        ("excel.csv", "Mine;;\n;;\nEntry;Joy;Low\nGlad;1;0\nglum;0,0;1,0\n;;\nsunn*;1;1\n"),
    ],
)
def test_liwc_is_read_however_it_was_saved(tmp_path, name, text):
    lexicon = read_liwc(saved(tmp_path, name, text))
    assert (lexicon.name, lexicon.categories) == (name, CATEGORIES)


@pytest.mark.parametrize(
    "text",
    [
        TRIPLES,
        "Terms of use: for research, teaching, and so on.\n.......\n\n" + TRIPLES,
        "word,emotion,association\n" + TRIPLES.replace("\t", ","),
        "English Word\tjoy\tlow\nglad\t1\t0\nglum\t0\t1\nsunn*\t1\t1\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_emotion_lexicon_is_read_however_it_was_saved(tmp_path, text, encoding):
    assert read_emotion_lexicon(saved(tmp_path, "nrc.txt", text, encoding)).categories == CATEGORIES


@pytest.mark.parametrize(
    ("read", "name", "text", "cause"),
    [
        (read_liwc, "a.dic", DIC + "odd\t3\n", "line 8: '3' is not the number of a category"),
        (read_liwc, "a.dic", DIC + "odd\n", "line 8: the term has no category"),
        (read_liwc, "a.dic", "glad\t1\n", "between two lines of %"),
        (read_liwc, "a.dic", "%\n1\tjoy\n%\n", "no word in any category"),
        (read_liwc, "a.dicx", "DicTerm,joy,low\nglad,0.4,\n", "line 2: column 'joy'"),
        (read_emotion_lexicon, "a.txt", TRIPLES + "odd\tjoy\n", "line 7"),
        (read_emotion_lexicon, "a.txt", "odd\tjoy\t0.96\n" + TRIPLES, "line 1"),
        (read_emotion_lexicon, "a.txt", "odd\tjoy\tn/a\n" + TRIPLES, "line 1"),
        (read_liwc, "a.dicx", "DicTerm,joy,low\n,X,\n", "line 2: the row has no term"),
        (read_emotion_lexicon, "a.txt", "", "found neither"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, read, name, text, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(saved(tmp_path, name, text))


terms = st.sets(
    st.builds("{}{}".format, st.text("ab1'", min_size=1), st.sampled_from(["", "*", " of"])),
    min_size=1,
    max_size=5,
)


@given(st.dictionaries(st.sampled_from(["anger", "joy", "work"]), terms.map(sorted), min_size=1))
def test_a_dictionary_survives_being_written_and_read(tmp_path, categories):
    header = "".join(f"{number}\t{name}\n" for number, name in enumerate(categories, 1))
    body = "".join(f"{term}\t{n}\n" for n, listed in enumerate(categories.values(), 1) for term in listed)
    assert read_liwc(saved(tmp_path, "a.dic", f"%\n{header}%\n{body}")).categories == categories
