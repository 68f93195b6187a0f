"""How much of an exact ranking another one found: `python -m benchmarks.ranking_recall RUN EXACT_RUN`."""

import sys
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from mindsift.data_contracts.ranking import SCORED_SENTENCES, SENTENCES
from mindsift.tasks.access import open_run
from mindsift.tasks.ranking.leaders import bars, merge_leaders, scores_of
from mindsift.tasks.ranking.pool import split_pool
from mindsift.tasks.ranking.run_files import read_run
from mindsift.tasks.ranking.screening import read_promise, score_picks, screen_pool
from mindsift.tasks.ranking.spec import resolve_ranker
from mindsift.tasks.workspace.shards import files_of, read_parts


def recall(ranking, exact, top):
    found, wanted = (
        {item: set(rows.nlargest(top, "score")["doc_id"]) for item, rows in each.groupby("item")}
        for each in (ranking, exact)
    )
    shares = [len(found[item] & best) / len(best) for item, best in wanted.items()]
    return f"recall of the top {top:,}: mean {sum(shares) / len(shares):.2%}, worst item {min(shares):.1%}"


def audit(home, files, top, share):
    """Estimate a screened run's recall without the exact lists, by encoding a sample of what it skipped.

    Promising sentences are drawn more often, and each miss counts as one over its chance of being drawn.
    """
    with open_run(home) as run:
        spec, pool = resolve_ranker(run), split_pool(run, [files])
        screening = screen_pool(run, spec, pool, top)  # The command left all its shards.
        everything, encoded = (
            read_parts(contract, files_of(shards, contract), ["doc_id"])["doc_id"]
            for contract, shards in ((SENTENCES, pool.shards), (SCORED_SENTENCES, screening.scored))
        )
        skipped = np.flatnonzero(~np.asarray(pc.is_in(everything, encoded.combine_chunks())))
        promise = read_promise(screening.workings[-len(pool.slices()) :])[skipped]
        weights = 1 / (len(encoded) + np.argsort(np.argsort(-promise))) ** 1.5
        chances = np.minimum(1, share * pool.n_sentences * weights / weights.sum())
        drawn = np.random.default_rng(0).random(len(skipped)) < chances
        sample = run.map([score_picks(spec, spans) for spans in pool.slices(skipped[drawn])], gpu=True)
        to_beat = bars(merge_leaders(screening.scored, top), top)
        wins = np.concatenate([scores_of(shard.read(SCORED_SENTENCES)) > to_beat for shard in sample]).sum(1)
    found = f"{wins.sum()} missed places among {len(wins):,} skipped sentences"
    if not wins.any():
        return f"{found}: too few to estimate recall"
    missed = wins / chances[drawn] / (top * len(to_beat))
    error = np.sqrt((missed**2 * (1 - chances[drawn])).sum())
    return f"{found}: an estimated recall of {1 - missed.sum():.2%}, with a standard error of {error:.2%}"


if __name__ == "__main__":
    print(recall(*(read_run(Path(path)) for path in sys.argv[1:3]), 1000))
