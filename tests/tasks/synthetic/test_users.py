import gzip
import json
from collections import Counter
from dataclasses import replace

import numpy as np

from mindsift.tasks.synthetic.user_wording import EXPERIENCES
from mindsift.tasks.synthetic.users import PLANTED, RSDD_SHAPED, generate_users, write_release


def test_the_seed_decides_everything():
    assert list(generate_users(PLANTED, seed=1)) == list(generate_users(PLANTED, seed=1))
    assert list(generate_users(PLANTED, seed=1)) != list(generate_users(PLANTED, seed=2))


def test_one_in_thirteen_is_diagnosed_and_the_signal_is_rare():
    users = list(generate_users(replace(RSDD_SHAPED, groups=9), background=["Nothing much."]))
    assert Counter((user.split, user.diagnosed) for user in users) == {
        (split, diagnosed): 3 if diagnosed else 36
        for split in ("train", "validation", "test")
        for diagnosed in (True, False)
    }
    assert all(len(user.texts) >= 100 and user.times == sorted(user.times) for user in users)
    diagnosed_rate, control_rate = (
        np.mean([len(user.telling) / len(user.texts) for user in users if user.diagnosed == diagnosed])
        for diagnosed in (True, False)
    )
    assert 3 * control_rate < diagnosed_rate < 0.05
    for user in users:
        assert all(any(f"I {told}" in user.texts[post] for told in EXPERIENCES) for post in user.telling)


def test_the_release_holds_the_generated_users(tmp_path):
    with gzip.open(write_release(tmp_path, PLANTED) / "validation.gz", "rt") as lines:
        written = [json.loads(line)[0] for line in lines]
    assert [(user["label"] == "depression", [text for _, text in user["posts"]]) for user in written] == [
        (user.diagnosed, user.texts) for user in generate_users(PLANTED) if user.split == "validation"
    ]
