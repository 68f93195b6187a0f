"""Find the rows that lose to another copy of the same post."""

from collections.abc import Sequence

from mindsift.data_contracts.posts import DELETED_LATER, DUMP_ROWS, DUPLICATES, OWN_IDS, SOURCES
from mindsift.sql import query
from mindsift.tasks.dumps.key import key_or_any
from mindsift.tasks.dumps.months import check_months
from mindsift.tasks.workspace.database import Connection, add_view, connect, create_table, write_query
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import Kind, Ref
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard, files_of, open_shard

INDEX = Ref(Kind.INDEX, "posts")


def source_shards(run: Run) -> list[Shard]:
    """Small files share a shard."""
    by_folder = {entry.shards[0]: name for name, entry in sorted(run.manifest.of(Kind.SOURCE).items())}
    return [shard for name in by_folder.values() for shard in run.recorded(Kind.SOURCE, name)]


def sound_sources(run: Run) -> list[Shard]:
    """Without the damaged ones, which must not stop the removal of another."""
    folders = dict.fromkeys(entry.shards[0] for _, entry in sorted(run.manifest.of(Kind.SOURCE).items()))
    return [shard for folder in folders if (shard := open_shard(run.home / folder))]


def record_duplicates(run: Run) -> None:
    shard = run.here(deduplicate(sound_sources(run)))
    run.record(*INDEX, [shard], made_from=run.manifest.refs(Kind.SOURCE))


@stage
def deduplicate(out: Output, sources: Sequence[Shard]) -> None:
    exports = [each["dump"] for shard in sources for each in shard.meta["sources"].values() if each["found"]]
    with connect(out.home, files_of(sources, DUMP_ROWS)) as connection:
        for name, table in (
            ("given_rows", DUMP_ROWS),
            ("sources", SOURCES),
            ("deleted_later", DELETED_LATER),
        ):
            add_view(connection, name, table, files_of(sources, table))
        find_copies(connection, exports, key_or_any(out.home))
        write_query(out, DUPLICATES, connection, "select dump, row from duplicates order by all")
        write_query(out, OWN_IDS, connection, "from own_ids order by all")
        counts = "select source, reason, count(*) from duplicates join sources using (dump) group by all"
        for source, reason, count in connection.execute(f"{counts} order by all").fetchall():
            out.drop(source, reason, count)
        check_months(out, connection)


def find_copies(connection: Connection, exports: Sequence[int], key: bytes) -> None:
    """From `given_rows` and `deleted_later`, make `duplicates`, and `dump_rows` with one post to an id.

    `exports` are the dumps whose ids may not be their posts' own.
    """
    create_table(connection, "contested", "dumps/contested")
    dumps = [dump for (dump,) in connection.execute("select distinct dump from contested").fetchall()]
    create_table(connection, "copies", "dumps/copies", dumps=dumps)
    create_table(connection, "own_ids", "dumps/own_ids", exports=list(exports))
    connection.execute(f"create view dump_rows as {query('dumps/with_own_ids')}")
    create_table(connection, "losers", "dumps/losers", key=key.hex())
    create_table(connection, "duplicates", "dumps/dropped")
