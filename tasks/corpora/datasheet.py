"""Describe a corpus. Each table of the datasheet is the query of its name in sql/datasheet/."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from mindsift.data_contracts import datasheet
from mindsift.data_contracts.corpus import CORPUS_POSTS, USERS
from mindsift.models.claims.condition import Condition
from mindsift.models.text import count_words
from mindsift.sql import query
from mindsift.tasks.corpora.corpus import Corpus
from mindsift.tasks.summary import Summary
from mindsift.tasks.workspace.database import add_view, connect, create_table, write_query
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Kind
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, read_parts

_TABLES = (
    datasheet.MATCH_DISTANCES,
    datasheet.CONTROL_COUNTS,
    datasheet.MONTHS,
    datasheet.CLASS_BALANCE,
    datasheet.SPLIT_SIZES,
    datasheet.TERM_RATES,
    datasheet.TELLING_WORDS,
)


def describe_corpus(
    run: Run, corpus: Corpus, condition: Condition, controls: int | None = None
) -> list[Summary]:
    """Record the datasheet. `controls` is how many each diagnosed user should have, in a built corpus."""
    shard = run.here(describe(corpus, condition.terms_pattern, controls))
    run.record(Kind.DATASHEET, corpus.name, [shard], made_from=[corpus.ref])
    sizes, rates = (shard.read(table).to_pylist() for table in (datasheet.SPLIT_SIZES, datasheet.TERM_RATES))
    empty_months = sum(shard.read(datasheet.MONTHS)["empty"].to_pylist())
    notes = [f"Months without a post: {empty_months}. See {corpus.name}.months."] if empty_months else []
    summaries = [Summary(f"Splits of {corpus.name}", sizes, notes)] if sizes else []
    if any(row["term_posts"] for row in rates):
        summaries.append(Summary(f"Posts of {corpus.name} with a mental-health term", rates))
    return summaries


@stage
def describe(out: Output, corpus: Corpus, terms_pattern: str, controls: int | None) -> None:
    with connect(out.home, corpus.post_parts) as connection:
        add_view(connection, "users", USERS, corpus.user_parts)
        add_view(connection, "posts", CORPUS_POSTS, corpus.post_parts)
        connection.execute("set variable controls_wanted = ?", [controls])
        connection.execute("set variable positive = ?::varchar", [corpus.positive])
        connection.register("user_totals", _user_totals(corpus, terms_pattern))
        create_table(connection, "user_facts", "datasheet/user_facts")
        for table in _TABLES:
            write_query(out, table, connection, query(f"datasheet/{table.name}"))


def _user_totals(corpus: Corpus, terms_pattern: str) -> pa.Table:
    """The one pass over the text. Arrow does it in half the time that SQL takes."""

    def total(part: Path | None) -> pa.Table:
        posts = read_parts(CORPUS_POSTS, [part] if part else [], ["user_id", "created_at", "text"])
        texts = posts["text"].combine_chunks()
        posts = posts.append_column("words", [count_words(texts)])
        posts = posts.append_column(
            "has_term", pc.match_substring_regex(texts, terms_pattern).fill_null(False)
        )
        sums = [
            ([], "count_all"),
            ("words", "sum"),
            ("has_term", "sum"),
            ("created_at", "min"),
            ("created_at", "max"),
        ]
        names = ["user_id", "posts", "tokens", "term_posts", "first_post", "last_post"]
        return posts.group_by("user_id", use_threads=False).aggregate(sums).rename_columns(names)

    with ThreadPoolExecutor(pa.cpu_count()) as threads:
        return pa.concat_tables(threads.map(total, corpus.post_parts or [None]))
