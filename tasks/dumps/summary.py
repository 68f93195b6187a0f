"""What became of the ingested dumps' rows."""

from mindsift.data_contracts.posts import MALFORMED_LINES, SOURCES
from mindsift.tasks.dumps.duplicates import INDEX, sound_sources
from mindsift.tasks.summary import Summary
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import count_drops, files_of, read_parts


def summarise_dumps(run: Run) -> Summary:
    sources = sound_sources(run)
    rows_in = sum(read_parts(SOURCES, files_of(sources, SOURCES))["rows_in"].to_pylist())
    drops = count_drops([*sources, *run.recorded(*INDEX)])
    rows = [
        (f"read from {len(sources):,} dumps", rows_in),
        *((f"dropped: {reason}", count) for reason, count in drops.most_common()),
        ("posts", rows_in - drops.total()),
    ]
    notes = [f"The table {MALFORMED_LINES.name} has the file and number of each malformed line."]
    return Summary("Dumps", [{"rows": what, "n": n} for what, n in rows], notes if drops["malformed"] else [])
