"""The matching stage at full size on generated users, with a sample of its choices checked by brute force."""

import argparse
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
from scipy import sparse

from mindsift.data_contracts.cohort import MEMBERS, SELECTED_USERS, SUBREDDIT_COUNTS
from mindsift.tasks.access import open_run
from mindsift.tasks.cohort.match import match_users
from mindsift.tasks.cohort.rules import Rules
from mindsift.tasks.workspace.jobs import stage


@stage
def generate(out, diagnosed, candidates, subreddits):
    """Users with 100 posts or more, spread over about 40 subreddits drawn by Zipf's law."""
    rng = np.random.default_rng(0)
    totals = 100 + rng.lognormal(5.3, 1.2, diagnosed + candidates).astype(np.int64)
    totals[diagnosed:].sort()
    for start in range(0, len(totals), 50_000):
        own = totals[start : start + 50_000]
        counts = rng.multinomial(own, rng.dirichlet(np.full(70, 0.3), len(own)))
        users, _ = counts.nonzero()
        places = (subreddits ** rng.random(len(users))).astype(np.int32)
        merged = sparse.csr_array((counts[counts > 0], (users, places))).tocoo()
        out.write(
            SUBREDDIT_COUNTS, {"profile": merged.row + start, "subreddit": merged.col, "n": merged.data}
        )
    profiles = np.arange(len(totals))
    is_control = profiles >= diagnosed
    ids = pa.array(profiles).cast(pa.string())
    times = np.zeros(len(totals), "datetime64[us]")
    users = {
        "profile": profiles,
        "user_id": ids,
        "label": pa.array(["diagnosed", "control"]).take(is_control.astype(np.int8)),
        "n_posts": totals,
        "first_at": times,
        "last_at": times,
        "seniority": rng.permutation(len(totals)),
        "diagnosed_at": pa.array(times, mask=is_control),
        "diagnosis_post": ids,
    }
    out.write(SELECTED_USERS, users)


def make_selection(home, options):
    with open_run(home, workers=1) as run:
        return run.here(generate(options.diagnosed, options.candidates, options.subreddits))


def check_by_brute_force(selection, members, options):
    users = selection.read(SELECTED_USERS, ["n_posts", "seniority"])
    totals, seniority = users["n_posts"].to_numpy(), users["seniority"].to_numpy()
    profile, subreddit, n = (column.to_numpy() for column in selection.read(SUBREDDIT_COUNTS).columns)
    roots = sparse.csr_array((np.sqrt(n / totals[profile]), (profile, subreddit)))
    controls = members.filter(members["matched_to"].is_valid())
    chosen, chooser = (controls[name].cast(pa.int64()).to_numpy() for name in ("user_id", "matched_to"))
    sample = np.linspace(0, options.diagnosed - 1, 20).astype(int)
    for case in sample:
        allowed = (10 * np.abs(totals - totals[case]) <= totals[case]) & (
            np.arange(len(totals)) >= options.diagnosed
        )
        allowed[chosen[chooser < case]] = False
        rows = np.flatnonzero(allowed)
        squared = np.round(1 - roots[rows] @ roots[[case]].toarray()[0], 9)
        assert rows[np.lexsort((seniority[rows], squared))[:12]].tolist() == chosen[chooser == case].tolist()
    print(f"{len(sample)} diagnosed users, from first to last, have exactly the brute-force controls")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--diagnosed", type=int, default=10_000)
    parser.add_argument("--candidates", type=int, default=3_000_000)
    parser.add_argument("--subreddits", type=int, default=50_000)
    options = parser.parse_args()
    with TemporaryDirectory() as home:
        # In a process of its own, so that the peak below is the matching's.
        with ProcessPoolExecutor(1) as pool:
            selection = pool.submit(make_selection, home, options).result()
        with open_run(home, workers=1) as run:
            started, cpu = time.perf_counter(), time.process_time()
            members = match_users(run, selection, Rules()).read(MEMBERS)
        print(
            f"{options.diagnosed:,} diagnosed users, {options.candidates:,} candidates, "
            f"{selection.rows(SUBREDDIT_COUNTS):,} user-subreddit pairs: {members.num_rows:,} members in "
            f"{time.perf_counter() - started:.0f} s ({time.process_time() - cpu:.0f} s of one core), "
            f"peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GiB"
        )
        check_by_brute_force(selection, members, options)


if __name__ == "__main__":
    main()
