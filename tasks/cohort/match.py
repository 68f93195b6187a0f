"""Give each diagnosed user their controls and their split."""

import hashlib

import numpy as np
import pyarrow as pa

from mindsift.data_contracts.cohort import MEMBERS, SELECTED_USERS, SUBREDDIT_COUNTS
from mindsift.data_contracts.corpus import SPLIT
from mindsift.tasks.cohort.rules import Rules
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard

_DAY = np.timedelta64(1, "D")
# Under --match-period, the share of two users' joint time span that both must cover.
_SHARED_PERIOD = 0.5


def match_users(run: Run, selection: Shard, rules: Rules) -> Shard:
    return run.here(match(selection, rules.controls, rules.match_period, rules.before_diagnosis))


def split_of(diagnosis_post: str) -> str:
    """From the diagnosis post alone, so that a rebuild never moves a diagnosed user."""
    return SPLIT.values[int.from_bytes(hashlib.sha256(diagnosis_post.encode()).digest()[:8]) % 3]


@stage
def match(
    out: Output, selection: Shard, controls: int, match_period: bool, before_diagnosis: int | None
) -> None:
    from mindsift.models.matching import match_controls, root_shares

    users = selection.read(SELECTED_USERS).combine_chunks()
    n_cases = users.num_rows - users["diagnosed_at"].null_count
    totals, first, last, diagnosed_at = (
        users[name].to_numpy() for name in ("n_posts", "first_at", "last_at", "diagnosed_at")
    )
    cuts = None if before_diagnosis is None else diagnosed_at - before_diagnosis * _DAY

    def eligible(case: int, window: slice) -> np.ndarray:
        allowed = np.ones(window.stop - window.start, bool)
        if cuts is not None:
            allowed &= np.maximum(first[window], first[case]) < cuts[case]
        if match_period:
            shared = np.minimum(last[window], last[case]) - np.maximum(first[window], first[case])
            joint = np.maximum(last[window], last[case]) - np.minimum(first[window], first[case])
            allowed &= (shared + _DAY) / (joint + _DAY) >= _SHARED_PERIOD
        return allowed

    profiles, subreddits, counts = (_column(selection, name) for name in SUBREDDIT_COUNTS.schema.names)
    roots = root_shares(profiles, subreddits, counts, totals)
    del profiles, subreddits, counts
    members = []
    matches = match_controls(roots, totals, users["seniority"].to_numpy(), n_cases, controls, eligible)
    for case, (rows, distances) in enumerate(matches):
        if cuts is not None and first[case] >= cuts[case]:
            continue
        diagnosed, *chosen = users.take([case, *rows]).to_pylist()
        group = {
            "split": split_of(diagnosed["diagnosis_post"]),
            "cut_at": None if cuts is None else cuts[case].item(),
        }
        members.append(diagnosed | group)
        for control, distance in zip(chosen, distances, strict=True):
            members.append(control | group | {"matched_to": diagnosed["user_id"], "distance": distance})
    out.write(MEMBERS, [member | {"ordinal": ordinal} for ordinal, member in enumerate(members)])


def _column(selection: Shard, name: str) -> np.ndarray:
    """Read one column at a time: there are a hundred million rows in a full build."""
    values = np.asarray(selection.read(SUBREDDIT_COUNTS, [name])[name])
    pa.default_memory_pool().release_unused()
    return values
