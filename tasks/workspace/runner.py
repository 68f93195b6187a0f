"""The one shard runner: it reuses finished shards and computes the rest, here or on Dask."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from mindsift.models.hardware import gpu_fault
from mindsift.tasks.errors import InputError
from mindsift.tasks.progress import showing_progress
from mindsift.tasks.workspace.cluster import Cluster
from mindsift.tasks.workspace.dispatch import Call
from mindsift.tasks.workspace.gpus import mention_gpu_fault
from mindsift.tasks.workspace.jobs import Job, read_progress
from mindsift.tasks.workspace.shards import Shard, open_shard

_Outcome = tuple[Path, InputError | None]


class Runner:
    def __init__(self, home: Path, scheduler: str | None = None, workers: int | None = None) -> None:
        self.home = home
        self.cluster = Cluster(home, scheduler, workers)
        self.inputs: dict[str, str] = {}
        self.computed = 0
        self.reused = 0

    def here(self, job: Job) -> Shard:
        """Run one job in this process, where it has all the cores."""
        return _raise_failures(self.attempt([job], here=True))[0]

    def map(self, jobs: Sequence[Job], gpu: bool | Sequence[bool] = False) -> list[Shard]:
        """Run jobs side by side, in order. Those that `gpu` marks go to workers that have one, if any do."""
        return _raise_failures(self.attempt(jobs, gpu))

    def finished(self, job: Job) -> Shard | None:
        """The job's shard, if an earlier run left it."""
        return open_shard(job.locate(self.home)[0])

    def attempt(
        self,
        jobs: Sequence[Job],
        gpu: bool | Sequence[bool] = False,
        here: bool = False,
        sizes: Sequence[int] = (),
    ) -> list[Shard | InputError]:
        """Like `map`, but bad input fails only its own job. With each job's size, progress is in bytes."""
        places = [job.locate(self.home) for job in jobs]
        folders = [folder for folder, _ in places]
        self.inputs.update(item for _, inputs in places for item in inputs.items())
        outcomes: dict[Path, Shard | InputError] = {f: shard for f in folders if (shard := open_shard(f))}
        self.reused += len(outcomes)
        wishes = [gpu] * len(jobs) if isinstance(gpu, bool) else gpu
        pending = {
            folder: Call(partial(_execute, job, self.home, folder, inputs), wish)
            for job, (folder, inputs), wish in zip(jobs, places, wishes, strict=True)
            if folder not in outcomes
        }
        weights = dict(zip(folders, sizes or [1] * len(jobs), strict=True))

        def done() -> float:
            begun = read_progress(self.home)
            return sum(weights[at] * (1 if at in outcomes else begun.get(at.name, 0)) for at in pending)

        if pending:
            with showing_progress(jobs[0].stage, sum(weights[at] for at in pending), done, bool(sizes)):
                for folder, failure in self._compute(list(pending.values()), here):
                    lost = InputError(f"{folder}: a worker wrote this shard, but it is not visible from here")
                    outcomes[folder] = failure or open_shard(folder) or lost
                    self.computed += 1
        return [outcomes[folder] for folder in folders]

    def _compute(self, calls: Sequence[Call[_Outcome]], here: bool) -> Iterator[_Outcome]:
        wants_gpu = any(call.wants_gpu for call in calls)
        if not here and self.cluster.is_worth_using(len(calls), wants_gpu):
            return self.cluster.completed(calls)
        if wants_gpu:
            mention_gpu_fault(gpu_fault())
        return (call.function() for call in calls)


def _execute(job: Job, home: Path, folder: Path, inputs: dict[str, str]) -> _Outcome:
    try:
        job.execute(home, folder, inputs)
    except InputError as error:
        return folder, error
    return folder, None


def combine_failures(outcomes: Sequence[object]) -> InputError | None:
    messages = dict.fromkeys(str(outcome) for outcome in outcomes if isinstance(outcome, InputError))
    return InputError("\n".join(messages)) if messages else None


def _raise_failures(outcomes: Sequence[Shard | InputError]) -> list[Shard]:
    if failure := combine_failures(outcomes):
        raise failure
    return [outcome for outcome in outcomes if isinstance(outcome, Shard)]
