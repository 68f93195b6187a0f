"""Reddit's Markdown as plain sentences: the one splitter, and the cleaning of what is no word."""

import html
import re
import textwrap
from collections.abc import Callable, Iterable
from html.entities import html5
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

# Unpunctuated text is wrapped at this length, well inside what an encoder reads.
LONGEST_SENTENCE = 600

_ENTITY = re.compile(r"&(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|\w+;)")
# Zero-width spaces and the like, also as an entity that was escaped twice or lost its ampersand.
_INVISIBLE = re.compile(r"(?:&(?:amp;)*)?#(?:[xX]200[bB]|8203);?|[\u200b\u2060\ufeff\xad]")
_UNTIDY = "&|#[xX]200[bB]|#8203|[\u200b\u2060\ufeff\xad\xa0]"
_NOT_PROSE = re.compile(
    r"^(```|~~~).*$(?:\n.*){0,200}?\n\1"  # code
    r"|^[ \t]*>(?![!.:_<]|\S*<).*",  # a quotation, but no spoiler or smiley
    re.MULTILINE,
)
_LINK = re.compile(
    r"!?\[((?:[^\[\]\n]|\[user\]){0,300})\]\((?:[^()\s]|\([^()\s]*\)){1,900}(?: \"[^\"\n]*\")?\)"
)
_MARKS = re.compile(
    r"(?:https?://|www\.)\S*[^\s.,!?)]"
    r"|^[ \t]*(?:#{1,6}(?!\w)|#{2,6}|[-*+•](?=\s)|\d{1,2}[.)](?=\s))"
    r"|(?<![\w\\*])\*{1,3}(?=[^\s*])|(?<=[^\s\\*])\*{1,3}(?![\w*])|~~|>!|!<|`|\^(?=[\w(])|\\(?=[^\w\s]|_)",
    re.MULTILINE,
)
_HAS_MARKUP = re.compile(r"[*~`^\\>#•|]|://|www\.|\]\(|(?:^|\n)\s*[-+\d]")
_ABBREVIATIONS = "".join(
    rf"(?<!\b{word}\.)"
    for word in ("[Dd]r", "[Mm]r", "[Mm]rs", "Ms", "St", "vs", r"e\.g", r"i\.e", r"U\.S", "approx")
)
_BREAK = re.compile(
    rf"""([.!?…]{_ABBREVIATIONS}["'”’)]*)(?:\s+|(?<=[a-z]{{2}}[.!?])(?=[A-Z][a-z' ’]))|[\r\n|]"""
)
_WORD = re.compile(r"[^\W_]")


def decode_entities(text: str) -> str:
    """Decode whole entities once. A bare `&` stays."""
    return _ENTITY.sub(_decoded, text) if "&" in text else text


def _decoded(entity: re.Match[str]) -> str:
    # Left to itself, html.unescape would turn "&notes;" into "¬es;".
    return html.unescape(entity[0]) if entity[1][0] == "#" else html5.get(entity[1], entity[0])


def tidy(texts: pa.Array | pa.ChunkedArray) -> pa.Array:
    """The texts as a model should see them: without entities and invisible characters. None is empty."""
    texts = (
        pa.chunked_array(texts if isinstance(texts, pa.ChunkedArray) else [texts])
        .combine_chunks()
        .fill_null("")
    )
    return change_where(
        texts,
        pc.match_substring_regex(texts, _UNTIDY),
        lambda some: [decode_entities(_INVISIBLE.sub("", text)).replace("\xa0", " ") for text in some],
    )


def change_where(texts: pa.Array, chosen: pa.Array, change: Callable[[list[str]], list[str]]) -> pa.Array:
    """Only the few texts that need it pass through Python."""
    if not chosen.true_count:
        return texts
    return pc.replace_with_mask(texts, chosen, pa.array(change(texts.filter(chosen).to_pylist()), texts.type))


def split_sentences(texts: Iterable[str | None] | pa.ChunkedArray) -> tuple[pa.Array, NDArray[np.int64]]:
    """The writers' own sentences, and how many each text has. Quotations, code and addresses are left out."""
    cells = texts if isinstance(texts, pa.Array | pa.ChunkedArray) else pa.array(list(texts), pa.string())
    split = list(map(_sentences, tidy(cells).to_pylist()))
    return pa.array(chain.from_iterable(split), pa.string()), np.fromiter(
        map(len, split), np.int64, len(split)
    )


def count_words(texts: pa.Array | pa.ChunkedArray) -> NDArray[np.int64]:
    """Runs of characters between white space, counted in the bytes themselves."""
    texts = texts.combine_chunks() if isinstance(texts, pa.ChunkedArray) else texts
    texts = texts.fill_null("").cast(pa.large_string())
    _, bounds, characters = texts.buffers()
    offsets = np.frombuffer(bounds, np.int64)[texts.offset :][: len(texts) + 1]
    is_ink = np.frombuffer(characters or b"", np.uint8)[: offsets[-1]] > ord(" ")
    opens = np.append(is_ink, False)
    opens[1:-1] &= ~is_ink[:-1]
    firsts = offsets[:-1][np.diff(offsets) > 0]
    opens[firsts] = is_ink[firsts]
    return np.add.reduceat(opens, offsets[:-1], dtype=np.int32).astype(np.int64) * (np.diff(offsets) > 0)


def places(counts: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """For each sentence, its text and its place there, from 0."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]


def _sentences(text: str) -> list[str]:
    if _HAS_MARKUP.search(text):
        text = _MARKS.sub("", _LINK.sub(r"\1", _NOT_PROSE.sub("", text)))
    sentences = []
    pieces = _BREAK.split(text)
    for body, stop in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        if _WORD.search(body):
            sentence = " ".join((body + (stop or "")).split())
            sentences += (
                textwrap.wrap(sentence, LONGEST_SENTENCE) if len(sentence) > LONGEST_SENTENCE else [sentence]
            )
    return sentences
