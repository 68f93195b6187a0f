"""The one shard runner: it reuses finished shards and computes the rest, here or on Dask."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from mindsift.tasks.console import progress_bar
from mindsift.tasks.errors import InputError
from mindsift.tasks.workspace.cluster import Cluster
from mindsift.tasks.workspace.jobs import Job, file_fingerprint
from mindsift.tasks.workspace.shards import Shard, open_shard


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

    def map(self, jobs: Sequence[Job], gpu: bool = False) -> list[Shard]:
        """Run jobs side by side, in order of submission; with `gpu`, on the workers that have one, if any."""
        return _raise_failures(self.attempt(jobs, gpu))

    def finished(self, job: Job) -> Shard | None:
        """The job's shard, if an earlier run left it."""
        return open_shard(job.locate(self.home)[0])

    def fingerprint(self, path: Path) -> str:
        """Note a file of the user's among the run's inputs, and return its fingerprint."""
        self.inputs[str(path)] = file_fingerprint(path)
        return self.inputs[str(path)]

    def attempt(self, jobs: Sequence[Job], gpu: bool = False, here: bool = False) -> list[Shard | InputError]:
        """Like `map`, but bad input fails only its own job."""
        places = [job.locate(self.home) for job in jobs]
        folders = [folder for folder, _ in places]
        self.inputs.update(item for _, inputs in places for item in inputs.items())
        outcomes: dict[Path, Shard | InputError] = {f: shard for f in folders if (shard := open_shard(f))}
        pending = {
            folder: (job, self.home, folder, inputs)
            for job, (folder, inputs) in zip(jobs, places, strict=True)
            if folder not in outcomes
        }
        self.reused += len(outcomes)
        if pending:
            with progress_bar(jobs[0].stage, len(pending)) as advance:
                for folder, failure in self._compute(list(pending.values()), gpu, here):
                    lost = InputError(f"{folder}: a worker wrote this shard, but it is not visible from here")
                    outcomes[folder] = failure or open_shard(folder) or lost
                    self.computed += 1
                    advance()
        return [outcomes[folder] for folder in folders]

    def _compute(
        self, calls: Sequence[tuple[Job, Path, Path, dict[str, str]]], gpu: bool, here: bool
    ) -> Iterator[tuple[Path, InputError | None]]:
        if here or not self.cluster.is_worth_using(len(calls), gpu):
            return (_execute(*call) for call in calls)
        return self.cluster.completed(_execute, calls, gpu)


def _execute(job: Job, home: Path, folder: Path, inputs: dict[str, str]) -> tuple[Path, InputError | None]:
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
