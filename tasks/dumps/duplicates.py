"""Find the rows that lose to another copy of the same post."""

from collections.abc import Sequence

from mindsift.data_contracts.posts import DELETED_LATER, DUMP_ROWS, DUPLICATES, SOURCES
from mindsift.tasks.dumps.key import key_or_any
from mindsift.tasks.dumps.months import check_months
from mindsift.tasks.workspace.database import add_view, connect, create_table, write_query
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Kind, Ref
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard, files_of, open_shard

INDEX = Ref(Kind.INDEX, "posts")


def source_shards(run: Run) -> list[Shard]:
    return [shard for source in run.manifest.refs(Kind.SOURCE) for shard in run.recorded(*source)]


def sound_sources(run: Run) -> list[Shard]:
    """Without the damaged ones, which must not stop the removal of another."""
    entries = sorted(run.manifest.of(Kind.SOURCE).items())
    return [shard for _, entry in entries if (shard := open_shard(run.home / entry.shards[0]))]


def record_duplicates(run: Run) -> None:
    shard = run.here(deduplicate(sound_sources(run)))
    run.record(*INDEX, [shard], made_from=run.manifest.refs(Kind.SOURCE))


@stage
def deduplicate(out: Output, sources: Sequence[Shard]) -> None:
    with connect(out.home, files_of(sources, DUMP_ROWS)) as connection:
        for table in (DUMP_ROWS, SOURCES, DELETED_LATER):
            add_view(connection, table.name, table, files_of(sources, table))
        create_table(connection, "contested", "dumps/contested")
        dumps = [dump for (dump,) in connection.execute("select distinct dump from contested").fetchall()]
        create_table(connection, "losers", "dumps/losers", dumps=dumps, key=key_or_any(out.home).hex())
        create_table(connection, "dropped", "dumps/dropped")
        write_query(out, DUPLICATES, connection, "select dump, row from dropped order by all")
        counts = "select source, reason, count(*) from dropped join sources using (dump) group by all"
        for source, reason, count in connection.execute(f"{counts} order by all").fetchall():
            out.drop(source, reason, count)
        connection.execute("create view duplicates as from dropped")
        check_months(out, connection)
