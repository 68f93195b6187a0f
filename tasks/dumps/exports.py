"""An export of posts, in any table, as the same cleaned columns that a dump gives."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mindsift.data_contracts.posts import KIND
from mindsift.models.text import change_where
from mindsift.tasks.ahead import ahead
from mindsift.tasks.dumps.clean import NOT_USERS, clean_texts
from mindsift.tasks.dumps.export_files import donor_of, unpacked
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import content_suffix, read_text
from mindsift.tasks.privacy import mask_handles
from mindsift.tasks.tables.cells import BLOCK_CHARACTERS, ROW, as_text, as_value, strings
from mindsift.tasks.tables.reading import TABLE_SUFFIXES, Block, read_table
from mindsift.tasks.tables.roles import NONE, Found, Roles, column_key
from mindsift.tasks.tables.times import Seconds, day_comes_first, read_times

KEPT = "kept "  # before the name of each column that was asked for besides
_NO_PERSON = {
    "label",
    "class",
    "split",
    "",
    "unnamed0",
    "index",
    "score",
    "ups",
    "numcomments",
    "upvoteratio",
    "url",
    "permalink",
}


class Export:
    def __init__(self, path: Path, roles: Roles, siblings_order: Callable[[], bool | None]) -> None:
        self.path, self._roles, self._siblings_order = path, roles, siblings_order
        self.rows = 0
        self.drops: Counter[str] = Counter()
        self.deleted: list[tuple[str, str]] = []
        self.found: Found = {}
        self.aliases: dict[str, str] = {}  # a donor's account name, and what their folder is called

    def tables(self) -> Iterator[pa.Table]:
        with unpacked(self.path, self._roles) as files:
            for file in files:
                is_day_first = cache(partial(self._is_day_first, file))
                blocks = read_table(file, self._roles)
                for block in ahead(blocks) if file.stat().st_size > BLOCK_CHARACTERS else blocks:
                    self.found |= block.found
                    self.rows += len(block)
                    yield self._posts(block, read_times(block, is_day_first))
        if not self.rows:
            raise InputError(f"{self.path}: the file has no rows of posts")

    def _is_day_first(self, file: Path) -> bool | None:
        own = day_comes_first(read_table(file, self._roles))
        return self._siblings_order() if own is None else own

    def _posts(self, block: Block, seconds: Seconds) -> pa.Table:
        ids, authors = as_value(block.of("id")), self._authors(block)
        is_reply = pc.or_(as_value(block.of("_reply")).is_valid(), _starts(ids, "t1_"))
        is_reply = pc.or_(
            is_reply, any(column_key(name).startswith("comment") for name in block.found["text"][:1])
        )
        if "title" in (self._roles.chosen or ()):
            is_reply = pc.and_(is_reply, False)
        if block.path.name.lower().startswith("utterances."):
            block = _with_conversation_titles(block, ids)
        has_title = pc.and_not(as_value(block.of("title")).is_valid(), is_reply)
        if "title" not in block.found and column_key(block.found["text"][0]) == "selftext":
            has_title = pc.invert(is_reply)
        texts = block.titled_texts(pc.invert(is_reply))
        subreddits = _without_prefix(as_value(block.of("subreddit")), "/", "r/", "R/")
        if _starts(subreddits, "u/").true_count:
            subreddits = pc.replace_substring_regex(subreddits, "^u/", "u_")
        posts = pa.table(
            {
                "is_submission": has_title.cast(pa.int8()),
                "post_id": _post_ids(ids, has_title, authors),
                "author": authors,
                "subreddit": subreddits,
                "seconds": pa.array(seconds, from_pandas=True),
                "text": texts,
                "label": as_value(block.of("label")),
                "split": as_value(block.of("split")),
            }
        )
        spellings = {column_key(name): name for name in block.cells.column_names}
        for name in self._roles.others or ():
            if own := spellings.get(column_key(name)):
                self.found[f"_{name}"] = [own]
            posts = posts.append_column(
                KEPT + name,
                _cleaned(as_value(block.cells[own])) if own else pa.nulls(len(block), pa.string()),
            )
        posts = self._without_drops(block, posts)
        posts = posts.set_column(
            posts.column_names.index("text"), "text", _cleaned(posts["text"].combine_chunks())
        )
        return _with_made_ids(posts)

    def _authors(self, block: Block) -> pa.Array:
        if "author" in block.found:
            return account_names(block.of("author"))
        if donor := donor_of(block.path):
            self.aliases[donor.account] = donor.folder
            return pa.repeat(donor.account, len(block))
        claimed = {name for names in block.found.values() for name in names} - set(block.found.get("id", ()))
        rivals = {column_key(name) for name in block.columns if name not in claimed} - _NO_PERSON
        if rivals and NONE not in map(str.lower, (self._roles.chosen or {}).get("author", ())):
            doubt = self._roles.doubt("author", block.columns, block.path)
            raise InputError(f"{doubt}, or with --column author=none take each post for another person's")
        self.found["author"] = ["no column, so each post is another person's"]
        rows = pa.table({"text": block.texts(), "number": block.cells[ROW]})
        return _select(rows, "concat(md5(text)[:8], ' row ', number)")

    def _without_drops(self, block: Block, posts: pa.Table) -> pa.Table:
        """Each row that goes is counted under its first reason."""
        authors = posts["author"].fill_null("[deleted]")
        is_retweet = pc.or_(
            _is_set(block.of("_retweet")), pc.match_substring(as_text(block.of("_references")), "retweeted")
        )
        reasons = {
            **{
                reason: pc.is_in(authors, pa.array([name for name in NOT_USERS if NOT_USERS[name] == reason]))
                for reason in NOT_USERS.values()
            },
            "no_subreddit": pc.and_(posts["subreddit"].is_null(), posts["subreddit"].null_count < len(posts)),
            "no_text": pc.equal(posts["text"], ""),
            "retweet": pc.or_(is_retweet, pc.starts_with(posts["text"], "RT @")),
            "deleted_later": _is_set(block.of("_deleted")),
        }
        gone = (
            posts.filter(reasons["deleted_later"])
            .select(["is_submission", "post_id"])
            .drop_null()
            .to_pylist()
        )
        self.deleted += [(KIND.values[row["is_submission"]], row["post_id"]) for row in gone]
        is_kept = np.ones(len(posts), bool)
        for reason, applies in reasons.items():
            dropped = is_kept & np.asarray(applies)
            self.drops[reason] += int(dropped.sum())
            is_kept &= ~dropped
        return posts if is_kept.all() else posts.filter(is_kept)


def open_exports(paths: Sequence[Path], roles: Roles) -> list[Export]:
    """Where a file's own dates do not show whether the day comes first, those of the others may."""
    tables = [path for path in paths if content_suffix(path) in TABLE_SUFFIXES]
    order = cache(lambda: day_comes_first(block for path in tables for block in read_table(path, roles)))
    return [Export(path, roles, order) for path in paths]


def account_names(cells: pa.ChunkedArray) -> pa.Array:
    """In lower case, without the `u/` or `@` that may stand before them."""
    return _without_prefix(pc.utf8_lower(as_value(cells)), "/user/", "/u/", "u/", "@")


def _starts(values: pa.Array, prefix: str) -> pa.Array:
    return pc.starts_with(values, prefix).fill_null(False)


def _is_set(cells: pa.ChunkedArray) -> pa.Array:
    if cells.null_count == len(cells):
        return cells.is_valid().combine_chunks()
    return pc.invert(pc.is_in(pc.ascii_lower(as_value(cells)).fill_null("0"), pa.array(["0", "false", "no"])))


def _without_prefix(values: pa.Array, *prefixes: str) -> pa.Array:
    for prefix in prefixes:
        if (is_marked := _starts(values, prefix)).true_count:
            values = pc.if_else(is_marked, pc.utf8_slice_codeunits(values, len(prefix)), values)
    return values


def _cleaned(texts: pa.Array) -> pa.Array:
    marked = pc.match_substring_regex(texts, "[&/=@]").fill_null(False)
    return change_where(texts, marked, lambda some: mask_handles(clean_texts(some)))


def _post_ids(ids: pa.Array, is_submission: pa.Array, authors: pa.Array) -> pa.Array:
    """`t1_ab12` is a dump's comment `ab12`. An address, or an id that holds its author's name, is hashed."""
    if (
        pc.all(pc.ascii_is_alnum(ids), min_count=0).as_py()
        and not pc.any(pc.equal(pc.ascii_lower(ids), authors)).as_py()
    ):
        return ids
    has_prefix = pc.or_(_starts(ids, "t1_"), pc.and_(is_submission, _starts(ids, "t3_")))
    ids = pc.if_else(has_prefix, pc.utf8_slice_codeunits(ids, 3), ids)
    return _select(
        pa.table({"id": ids, "author": authors}),
        "if(regexp_full_match(id, '[\\w.-]{1,40}') and not (len(author) > 2 and contains(lower(id), author)),"
        " id, md5(id)[:16])",
    )


def _with_made_ids(posts: pa.Table) -> pa.Table:
    """A row without an id gets one from its content, after a `~`, so that a later export gives the same."""
    if not posts["post_id"].null_count:
        return posts
    ids = _select(posts, "coalesce(post_id, '~' || md5(concat(seconds::bigint, ' ', text))[:16])")
    return posts.set_column(posts.column_names.index("post_id"), "post_id", ids)


def _select(rows: pa.Table, expression: str) -> pa.Array:
    with duckdb.cursor() as connection:
        return (
            connection.from_arrow(rows)
            .select(expression)
            .to_arrow_table()[0]
            .combine_chunks()
            .cast(pa.string())
        )


def _with_conversation_titles(block: Block, ids: pa.Array) -> Block:
    """ConvoKit keeps a submission's title with its conversation, which has the same id."""
    file = block.path.with_name("conversations.json")
    if "title" in block.found or not file.is_file():
        return block
    titles = _conversation_titles(file, file.stat().st_mtime_ns)
    cells = block.cells.append_column("title", strings([titles.get(each) for each in ids.to_pylist()]))
    return replace(block, found=block.found | {"title": ["title"]}, cells=cells)


@lru_cache(maxsize=1)
def _conversation_titles(file: Path, modified: int) -> dict[str, str | None]:
    try:
        return {key: each.get("meta", each).get("title") for key, each in json.loads(read_text(file)).items()}
    except ValueError, AttributeError:
        raise InputError(f"{file}: damaged, or not ConvoKit's list of conversations") from None
