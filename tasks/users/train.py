"""Training user models on a corpus, side by side, each into a shard of its own."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import pyarrow.compute as pc

from mindsift.data_contracts.users import LOSSES, TRIALS, USER_MODELS
from mindsift.models.hardware import pick_device
from mindsift.models.recipes import CONFOUND_BASELINE, Recipe
from mindsift.models.users.base import Hyperparameters, Setup
from mindsift.tasks.corpora.corpus import Corpus
from mindsift.tasks.encoders import encoder_source
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import replacing
from mindsift.tasks.trained import Card, ModelFolder, name_trained
from mindsift.tasks.users.seen import CHECKPOINT_USERS, write_seen
from mindsift.tasks.users.splits import CorpusReader, TreeParts, labelled, last_chunk
from mindsift.tasks.workspace.jobs import Job, stage
from mindsift.tasks.workspace.manifest import CorpusFacts, Kind, Ref
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard

# Rao et al. use wider word vectors and larger batches on eRisk than on RSDD.
ERISK_HYPERPARAMETERS = {"embedding": 100, "batch_size": 128}


def check_training(run: Run, corpus: Corpus, recipes: Sequence[Recipe], name: str | None = None) -> list[str]:
    """Refuse now what would otherwise fail after hours of parsing or training. Return the wanted names."""
    users = labelled(corpus.users())
    if not corpus.positive:
        way = "--positive LABEL for the class to detect" if len(users) else "--column label=NAME"
        raise InputError(f"corpus {corpus.name}: training needs two classes; import it again with {way}")
    for split in ("train", "validation"):
        labels = corpus.is_positive(users.filter(pc.field("split") == split))
        if labels.all() or not labels.any():
            raise InputError(
                f"corpus {corpus.name}: its {split} split has {labels.sum()} {corpus.positive} users and "
                f"{(~labels).sum()} others, and training needs at least one of each"
            )
    names = [f"{name or corpus.name}-{recipe.name}" for recipe in recipes]
    if name and len(recipes) <= 2:  # The second is the baseline.
        names[recipes[0] == CONFOUND_BASELINE and len(recipes) > 1] = name
    for each in names:
        run.claim_name(Kind.MODEL, each)
    return names


def train_models(
    run: Run,
    corpus: Corpus,
    models: Mapping[Recipe, Hyperparameters],
    names: Sequence[str],
    setup: Setup,
    trials: int,
    trees: TreeParts = (),
) -> list[str]:
    """Train each recipe with its fixed hyperparameters. Return the names that the models got."""
    setup = replace(setup, symptoms=tuple(run.entry(*corpus.ref).know(CorpusFacts).symptoms))
    jobs = []
    for recipe, fixed in models.items():
        own, own_trees = setup.used_by(recipe), trees if "trees" in recipe.uses else ()
        jobs.append(
            train_model(
                corpus, recipe, fixed, own, trials, own.encoder and encoder_source(own.encoder), own_trees
            )
        )
    shards = map_models(run, list(models), jobs)
    return [record_model(run, name, shard, [corpus.ref]) for name, shard in zip(names, shards, strict=True)]


def record_model(run: Run, wanted: str, shard: Shard, made_from: Sequence[Ref]) -> str:
    name = name_trained(run, wanted, shard)
    run.record(Kind.MODEL, name, [shard, run.here(tabulate_model(name, shard))], made_from=made_from)
    return name


def map_models(run: Run, recipes: Sequence[Recipe], jobs: Sequence[Job]) -> list[Shard]:
    """The baseline takes no time, so it runs apart and leaves its share of the cores to the others."""
    slow = [at for at, recipe in enumerate(recipes) if recipe != CONFOUND_BASELINE]
    shards = iter(run.map([jobs[at] for at in slow], gpu=["gpu" in recipes[at].uses for at in slow]))
    return [next(shards) if at in slow else run.map([job])[0] for at, job in enumerate(jobs)]


def ready_to_run(setup: Setup, recipe: Recipe, scratch: Path) -> Setup:
    return replace(setup, device=str(pick_device()[0]) if "gpu" in recipe.uses else "cpu", scratch=scratch)


@stage
def train_model(
    out: Output,
    corpus: Corpus,
    recipe: Recipe,
    fixed: Hyperparameters,
    setup: Setup,
    trials: int,
    encoder_files: str | Path | None,
    trees: TreeParts,
) -> None:
    """`encoder_files` is an argument so that a change to the files of `setup.encoder` is noticed."""
    from mindsift.models.users.search import search

    kind, reader = recipe.load(), CorpusReader(corpus, setup.reading, trees)
    if last_chunk(corpus):
        fixed = {key: value for key, value in ERISK_HYPERPARAMETERS.items() if key in kind.defaults} | {
            **fixed
        }
    train, validation = (reader.users(reader.members(split), split) for split in ("train", "validation"))
    out.checkpoints.mkdir(parents=True, exist_ok=True)
    with replacing(out.checkpoints / CHECKPOINT_USERS) as listing:
        listing.write_text("\n".join(corpus.users()["user_id"].to_pylist()))
    model, chosen, tried = search(
        kind, ready_to_run(setup, recipe, out.checkpoints), train, validation, fixed, trials
    )
    options = {"reading": asdict(setup.reading), "seed": setup.seed, "epochs": setup.epochs, "trials": trials}
    settings: dict[str, Any] = {
        "corpus": corpus.name,
        "positive": corpus.positive,
        "threshold": chosen.threshold,
        "options": options,
    }
    settings |= {"hyperparameters": chosen.hyperparameters, "resources": model.resources()}
    folder = ModelFolder.within(out.folder)
    folder.write(Card(Kind.MODEL, recipe.name, settings, model.resources().get("encoder")))
    model.save(folder.path)
    write_seen(out, corpus)
    out.meta["trials"] = [asdict(trial) | {"chosen": trial is chosen} for trial in tried]


@stage
def tabulate_model(out: Output, name: str, model: Shard) -> None:
    card = ModelFolder.within(model.folder).card
    as_json = {key: json.dumps(value) for key, value in card.settings.items() if isinstance(value, dict)}
    out.write(USER_MODELS, [card.settings | as_json | {"run": name, "model": card.recipe}])
    trials = [
        trial
        | {
            "run": name,
            "trial": number,
            "hyperparameters": json.dumps(trial["hyperparameters"], sort_keys=True),
        }
        for number, trial in enumerate(model.meta.get("trials", []), 1)
    ]
    out.write(TRIALS, trials)
    out.write(
        LOSSES,
        [trial | epoch | {"epoch": at} for trial in trials for at, epoch in enumerate(trial["epochs"], 1)],
    )
