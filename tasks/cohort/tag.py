"""Tag the posts that hold a mental-health term or a claim. Thresholds and periods play no part here."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from mindsift.data_contracts.claims import VERDICTS
from mindsift.data_contracts.cohort import TAGS
from mindsift.data_contracts.posts import DUMP_ROWS, DUPLICATES, OWN_IDS
from mindsift.models.claims.condition import Condition
from mindsift.models.claims.detect import judge
from mindsift.sql import query
from mindsift.tasks.claims.review import stored_verdicts
from mindsift.tasks.cohort.rules import Period
from mindsift.tasks.dumps.duplicates import INDEX, source_shards
from mindsift.tasks.errors import InputError
from mindsift.tasks.workspace.database import Connection, add_view
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard, files_of


@dataclass(frozen=True)
class TaggedPosts:
    """The files behind the view `tagged_posts`."""

    parts: Sequence[Path]
    index: Shard
    tags: Sequence[Shard]
    verdicts: Sequence[Path]
    subreddits: Sequence[str]
    period: Period

    def add_views(self, connection: Connection) -> None:
        add_view(connection, "given_rows", DUMP_ROWS, self.parts)
        for table in (DUPLICATES, OWN_IDS):
            add_view(connection, table.name, table, self.index.files(table))
        connection.execute(f"create view dump_rows as {query('dumps/with_own_ids')}")
        add_view(connection, "tags", TAGS, files_of(self.tags, TAGS))
        add_view(connection, "verdicts", VERDICTS, self.verdicts)
        connection.execute(
            "create table listed as select unnest(?::varchar[]) as subreddit", [list(self.subreddits)]
        )
        connection.execute("set variable period_start = ?", [self.period.start])
        connection.execute("set variable period_end = ?", [self.period.end])
        connection.execute(f"create view tagged_posts as {query('cohort/tagged_posts')}")


def tag_posts(run: Run, condition: Condition, period: Period) -> TaggedPosts:
    sources = source_shards(run)
    if not sources:
        raise InputError(
            f"{run.home}: no dump has been ingested here yet; name some, or run `mindsift ingest`"
        )
    parts = files_of(sources, DUMP_ROWS)
    tags = run.map([tag(part, condition) for part in parts])
    [index] = run.recorded(*INDEX)
    return TaggedPosts(parts, index, tags, stored_verdicts(run, condition.name), condition.subreddits, period)


@stage
def tag(out: Output, part: Path, condition: Condition) -> None:
    rows = pq.ParquetFile(part).read(["dump", "row", "text"])
    # Every word for a diagnosis is a listed term, so no claim is lost by judging only these rows.
    rows = rows.filter(pc.match_substring_regex(rows["text"], condition.terms_pattern))
    verdicts = judge(rows["text"].to_pylist(), condition)
    accepted = pa.array([verdict.accepted if verdict else None for verdict in verdicts], pa.bool_())
    reasons = pa.array([verdict.reason if verdict else None for verdict in verdicts], pa.string())
    out.write(TAGS, rows.append_column("accepted", accepted).append_column("reason", reasons))
