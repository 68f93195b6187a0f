from datetime import UTC, datetime
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindsift.tasks.corpora.erisk_xml import read_subjects
from mindsift.tasks.errors import InputError
from tests.corpus_files import write_subject


def text_of(folder, text):
    (subject,) = read_subjects([write_subject(folder / "a.xml", "a", (1, "", text))])
    return subject.writings[0].text


def test_chunks_are_gathered_oldest_first(tmp_path):
    files = [
        write_subject(tmp_path / "whole.xml", "s1", (3, "", "same"), (3, "", "same"), (1, "Title", "first")),
        write_subject(tmp_path / "s1_10.xml", "s1", (3, "", "same"), (3, "", "same")),
        write_subject(tmp_path / "chunk 2" / "x.xml", "s1", (2, "", "[removed]"), (1, "Title", "first")),
        write_subject(tmp_path / "s_0.xml", "s_0"),
    ]
    subject, silent = read_subjects(files)
    assert [writing[1:] for writing in subject.writings] == [
        ("Title\n\nfirst", True, 2),
        ("same", False, 10),
        ("same", False, 10),
    ]
    assert subject.writings[0].created_at == datetime(2014, 7, 1, 23, 1, 2, tzinfo=UTC)
    assert subject.dropped == {"duplicate": 3, "no_text": 1}
    assert (silent.id, silent.writings) == ("s_0", [])


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("don #8217;t", "don’t"),
        ("gt; cats  amp; dogs  lt;3", "> cats & dogs <3"),
        ("a &amp; b &#8217;", "a & b ’"),
        ("Q&A <3 x&nbsp;y &notes; a<b> \x0b&#1;end", "Q&A <3 x\xa0y &notes; a<b>  end"),
        ("<![CDATA[a <TEXT> & b]]> &lt;TEXT&gt;", "a <TEXT> & b <TEXT>"),
        ("we are #1; you are not", "we are #1; you are not"),
        (r"b'it\xe2\x80\x99s #39;\n2'", "it’s'\n2"),
        ("b'day isn't for the kids'", "b'day isn't for the kids'"),
    ],
)
def test_lost_entities_and_byte_literals(tmp_path, written, meant):
    assert text_of(tmp_path, written) == meant


@given(text=st.text(st.characters(codec="utf-8", exclude_characters=";")).filter(str.strip))
def test_any_byte_literal_reads_as_its_text(tmp_path_factory, text):
    assert text_of(tmp_path_factory.getbasetemp(), escape(repr(text.encode()))) == text.strip()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<INDIVIDUAL><ID>a</ID><WRITING><TEXT>secret", "not well-formed XML: .*line 1"),
        ("<html>secret</html>", "expected <INDIVIDUAL>"),
        (
            "<INDIVIDUAL><ID>a</ID><WRITING><DATE>secret</DATE></WRITING></INDIVIDUAL>",
            "writing 1 has no DATE",
        ),
    ],
)
def test_a_bad_file_is_named_without_its_text(tmp_path, content, cause):
    (tmp_path / "bad.xml").write_text(content)
    with pytest.raises(InputError, match=f"bad.xml: .*{cause}") as error:
        read_subjects([tmp_path / "bad.xml"])
    assert "secret" not in str(error.value)
