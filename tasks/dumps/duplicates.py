"""Find the rows that lose to another copy of the same post."""

from collections.abc import Sequence
from pathlib import Path

from mindsift.data_contracts.posts import DUMP_ROWS, DUPLICATES, SOURCES
from mindsift.tasks.workspace.database import add_view, connect, create_table, write_query
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Kind, Ref
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard, files_of

INDEX = Ref(Kind.INDEX, "posts")


def source_shards(run: Run) -> list[Shard]:
    return [shard for source in run.manifest.refs(Kind.SOURCE) for shard in run.recorded(*source)]


def record_duplicates(run: Run) -> None:
    sources = source_shards(run)
    shard = run.here(deduplicate(files_of(sources, DUMP_ROWS), files_of(sources, SOURCES)))
    run.record(*INDEX, [shard], made_from=run.manifest.refs(Kind.SOURCE))


@stage
def deduplicate(out: Output, parts: Sequence[Path], sources: Sequence[Path]) -> None:
    with connect(out.home, parts) as connection:
        add_view(connection, "dump_rows", DUMP_ROWS, parts)
        add_view(connection, "sources", SOURCES, sources)
        create_table(connection, "contested", "dumps/contested")
        dumps = [dump for (dump,) in connection.execute("select distinct dump from contested").fetchall()]
        create_table(connection, "losers", "dumps/losers", dumps=dumps)
        write_query(out, DUPLICATES, connection, "select dump, row from losers order by all")
        for source, count in connection.execute(
            "select source, count(*) from losers join sources using (dump) group by source"
        ).fetchall():
            out.drop(source, "duplicate", count)
