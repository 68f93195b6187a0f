"""Small corpora written straight into a workspace, and the stages of train-users over them."""

from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain

from mindsift.data_contracts.corpus import CORPUS_POSTS, USERS
from mindsift.models.recipes import USER_RECIPES
from mindsift.models.users.base import Setup
from mindsift.tasks.corpora.corpus import record_corpus
from mindsift.tasks.synthetic.users import PLANTED, generate_users
from mindsift.tasks.users.compare import update_mcnemar
from mindsift.tasks.users.score import HELD_OUT, score_models
from mindsift.tasks.users.train import check_training, train_models
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import CorpusFacts

QUICK = Setup(epochs=2)


def planted(groups=15, seed=0):
    return list(generate_users(replace(PLANTED, groups=groups), seed=seed))


@stage
def write_corpus(out, people, id_format, chunks, parts):
    users, posts = [], []
    for ordinal, person in enumerate(people):
        user = {"user_id": id_format.format(person.number), "split": person.split, "ordinal": ordinal}
        users.append(
            user | {"label": "diagnosed" if person.diagnosed else "control", "n_posts": len(person.texts)}
        )
        posts.append(
            [
                {
                    "user_id": user["user_id"],
                    "kind": "comment",
                    "post_id": f"{person.number}-{at}",
                    "created_at": datetime.fromtimestamp(time, UTC),
                    "text": text,
                    "chunk": 1 + at * chunks // len(person.texts) if chunks else None,
                }
                for at, (time, text) in enumerate(zip(person.times, person.texts, strict=True))
            ]
        )
    out.write(USERS, users)
    size = -(-len(people) // parts)
    for first in range(0, len(people), size):
        out.write(CORPUS_POSTS, list(chain.from_iterable(posts[first : first + size])))


def make_corpus(run, name, people, id_format="{}", chunks=0, parts=1):
    return record_corpus(
        run,
        name,
        [run.here(write_corpus(people, id_format, chunks, parts))],
        CorpusFacts("depression", ["I feel empty."]),
    )


def train(run, corpus, names, setup=QUICK, fixed=None, trees=(), trials=1):
    recipes = {USER_RECIPES[name]: (fixed or {}).get(name, {}) for name in names}
    models = train_models(
        run, corpus, recipes, check_training(run, corpus, list(recipes)), setup, trials, trees
    )
    scored = score_models(run, corpus, models, HELD_OUT, trees)
    update_mcnemar(run)
    return models, scored
