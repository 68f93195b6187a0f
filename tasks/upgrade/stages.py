"""Each kind of shard of format 1, as today's rules would have stored it."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from mindsift.data_contracts.contract import Contract
from mindsift.data_contracts.corpus import CORPUS_POSTS
from mindsift.data_contracts.posts import DUMP_ROWS, SOURCES
from mindsift.data_contracts.ranking import RANKINGS
from mindsift.data_contracts.results import DROP_COUNTS
from mindsift.data_contracts.trees import TREES
from mindsift.tasks import format_1_models
from mindsift.tasks.digests import content_digest
from mindsift.tasks.dumps.clean import tiebreak_pads
from mindsift.tasks.dumps.convert import under_names
from mindsift.tasks.dumps.key import key_or_any
from mindsift.tasks.dumps.owners import OWNER_ROWS, find_owners, mask_owners
from mindsift.tasks.notices import without_notice
from mindsift.tasks.privacy import MASK, mask_mentions
from mindsift.tasks.shard_edits import copy_other_files, copy_tables, with_column
from mindsift.tasks.trained import ModelFolder
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Kind
from mindsift.tasks.workspace.shards import Output, Shard, read_parts

# Format 1 stopped masking at a backslash.
_HALF_MASKED = re.compile(r"(?:(?<=/)|(?<=u_))\[user\](?:\\[_-][\w-]*)+", re.ASCII)
_PIECE = re.compile(r"[^\W_]+")


@stage
def upgrade_source(out: Output, shard: Shard, sighting: str, dump: Path | None) -> None:
    key, [source] = key_or_any(out.home), shard.read(SOURCES).to_pylist()
    authors = read_parts(DUMP_ROWS, shard.files(DUMP_ROWS)[:1], ["user_id"])["user_id"][:OWNER_ROWS]
    name = mask_owners(source["source"], find_owners(source["source"], authors.to_pylist(), key), key)

    def edit(contract: Contract, file: Path) -> pa.Table | None:
        if contract is not DUMP_ROWS:
            return under_names(contract, file, {source["source"]: name})
        rows = read_parts(contract, [file])
        users = rows["user_id"].combine_chunks().dictionary_encode()
        pads = tiebreak_pads(users.dictionary.to_pylist(), key)[users.indices.to_numpy()]
        texts = map(_without_notices, rows["kind"].to_pylist(), rows["text"].to_pylist(), strict=True)
        rows = with_column(rows, "tiebreak", rows["tiebreak"].to_numpy() ^ pads)
        kept = with_column(rows, "text", _masked(texts)).filter(pc.field("text") != "")
        out.drop(name, "no_text", len(rows) - len(kept))
        return kept

    copy_tables(out, shard, edit)
    digest = content_digest([dump]) if dump else ""
    out.meta["sources"] = {
        name: {"size": source["bytes"], "digest": digest, "dump": source["dump"], "found": None}
    }


def _without_notices(kind: str, text: str) -> str:
    if "]" not in text:
        return text
    pieces = text.split("\n\n", 1) if kind == "submission" else [text]
    return "\n\n".join(piece for piece in pieces if without_notice(piece))


def _masked(texts: Iterable[str]) -> list[str]:
    return mask_mentions(_HALF_MASKED.sub(MASK, text) if "]\\" in text else text for text in texts)


@stage
def upgrade_texts(out: Output, shard: Shard, parsed_posts: Path | None = None) -> None:
    def edit(contract: Contract, file: Path) -> pa.Table | None:
        if contract is TREES and parsed_posts:
            return _masked_trees(read_parts(TREES, [file]), parsed_posts)
        if "text" not in contract.schema.names:
            return None
        rows = read_parts(contract, [file])
        texts = rows["text"].fill_null("").to_pylist()
        # A ranking has gained columns, so it is always written again.
        return (
            None
            if (masked := _masked(texts)) == texts and contract is not RANKINGS
            else with_column(rows, "text", masked)
        )

    copy_other_files(shard, out.folder)
    copy_tables(out, shard, edit)


def _masked_trees(trees: pa.Table, part: Path) -> pa.Table:
    """A word cannot show by itself that it is a name, but its post's text can."""
    posts = read_parts(CORPUS_POSTS, [part]).filter(pc.field("post_id").isin(trees["post_id"].unique()))
    texts, names = posts["text"].fill_null("").to_pylist(), dict[str, set[str]]()
    for post_id, text, masked in zip(posts["post_id"].to_pylist(), texts, _masked(texts), strict=True):
        if masked != text:
            gone = Counter(_PIECE.findall(text)) - Counter(_PIECE.findall(masked))
            names.setdefault(post_id, set()).update(gone)
    sentences = [
        [word if names[post].isdisjoint(_PIECE.findall(word)) else MASK for word in words]
        if post in names
        else words
        for post, words in zip(trees["post_id"].to_pylist(), trees["words"].to_pylist(), strict=True)
    ]
    return with_column(trees, "words", sentences)


@stage
def upgrade_model(out: Output, shard: Shard, kind: Kind, rankers: Mapping[str, Path]) -> None:
    copy_tables(out, shard, lambda *_: None)
    target = ModelFolder.within(out.folder).path
    if kind == Kind.MODEL:
        copy_other_files(shard, target)
        format_1_models.convert_user_model(shard.meta, target)
    elif kind == Kind.RANKER:
        format_1_models.convert_ranker(shard.folder / "ranker", target)
    else:
        format_1_models.convert_edeq_model(shard.folder, target, rankers)


@stage
def keep_drop_counts(out: Output, files: Sequence[Path]) -> None:
    out.write(DROP_COUNTS, read_parts(DROP_COUNTS, files))
