import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from mindsift.models.users.reading import Reading


def test_earliest_and_latest():
    counts, ordinals = np.array([5, 0, 1, 3]), np.arange(4)
    assert Reading(2, take="earliest").select_rows(counts, ordinals).tolist() == [0, 1, 5, 6, 7]
    assert Reading(2, take="latest").select_rows(counts, ordinals).tolist() == [3, 4, 5, 7, 8]


@given(st.integers(0, 60), st.integers(1, 40), st.sampled_from(["earliest", "latest", "random"]))
def test_a_selection_is_in_time_order_and_inside_any_larger_one(n_posts, cap, take):
    chosen = Reading(cap, take=take).select(n_posts, 3).tolist()
    assert chosen == sorted(set(chosen)) and len(chosen) == min(cap, n_posts)
    assert set(chosen) <= set(Reading(cap + 5, take=take).select(n_posts, 3)) <= set(range(n_posts))


def test_a_random_selection_follows_the_seed_and_the_user():
    draws = [
        tuple(Reading(5, post_seed=seed).select(999, user)) for seed, user in [(0, 0), (0, 0), (1, 0), (0, 1)]
    ]
    assert draws[0] == draws[1] and len(set(draws)) == 3
