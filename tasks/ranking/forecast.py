"""Tell the user beforehand when an exact run will take hours."""

from collections.abc import Sequence
from time import perf_counter

from mindsift.tasks.console import notify
from mindsift.tasks.encoders import open_encoder
from mindsift.tasks.rankers.spec import RankerSpec
from mindsift.tasks.ranking.pool import Slice, Span, read_slice
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.runner import Runner
from mindsift.tasks.workspace.shards import Output

LONG_SECONDS = 3600
LEAST_SENTENCES = 200_000  # Fewer are not worth the trial.
_TRIAL_ROWS = 512


def forecast(run: Runner, spec: RankerSpec, pending: Sequence[Slice], exact: bool) -> None:
    """Time a few sentences on every worker at once, and speak up if the rest would take over an hour."""
    total = sum(len(span) for spans in pending for span in spans)
    if not spec.encoder or total < LEAST_SENTENCES:
        return
    workers = min(run.cluster.size, len(pending))
    firsts = [spans[0] for spans in pending[:: len(pending) // workers][:workers]]
    trials = [Span(span.part, span.start, min(span.stop, span.start + _TRIAL_ROWS)) for span in firsts]
    timed = run.map([time_encoder(spec.encoder, [span], exact) for span in trials], gpu=True)
    if any(shard.meta["on_gpu"] for shard in timed):  # So few sentences would time only its start.
        return
    seconds = total / sum(shard.meta["per_second"] for shard in timed)
    if seconds > LONG_SECONDS:
        notify(
            f"Encoding {total:,} sentences will take about {seconds / 3600:.1f} hours here. With --screen, "
            "only the few percent that look promising are encoded. A stopped run resumes where it was."
        )


@stage(version=1)
def time_encoder(out: Output, name: str, spans: Slice, exact: bool) -> None:
    encoder, texts = open_encoder(name), read_slice(spans)["text"].to_pylist()
    encoder.encode(texts[:1], exact=exact)
    started = perf_counter()
    encoder.encode(texts, exact=exact)
    out.meta |= {
        "per_second": len(texts) / (perf_counter() - started),
        "on_gpu": encoder.device.type != "cpu",
    }
