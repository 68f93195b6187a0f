"""What became of the ingested dumps' rows."""

from mindsift.data_contracts.posts import MALFORMED_LINES, MONTH_CHECKS, SOURCES
from mindsift.tasks.dumps.duplicates import INDEX, sound_sources
from mindsift.tasks.dumps.months import doubts
from mindsift.tasks.summary import Summary
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import count_drops, files_of, read_parts

_MOST_DOUBTS = 8


def summarise_dumps(run: Run) -> Summary:
    sources = sound_sources(run)
    rows_in = sum(read_parts(SOURCES, files_of(sources, SOURCES))["rows_in"].to_pylist())
    [index] = run.recorded(*INDEX)
    drops = count_drops([*sources, index])
    rows = [
        (f"read from {sum(shard.rows(SOURCES) for shard in sources):,} dumps", rows_in),
        *((f"dropped: {reason}", count) for reason, count in drops.most_common()),
        ("posts", rows_in - drops.total()),
    ]
    notes = doubts(index.read(MONTH_CHECKS).to_pylist())
    if len(notes) > _MOST_DOUBTS:
        notes[_MOST_DOUBTS:] = [f"The table {MONTH_CHECKS.name} has {len(notes) - _MOST_DOUBTS} more."]
    if drops["malformed"]:
        notes.append(f"The table {MALFORMED_LINES.name} has the file and number of each malformed line.")
    return Summary("Dumps", [{"rows": what, "n": n} for what, n in rows], notes)
