"""Training user models on a corpus, side by side, each into a shard of its own."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace

import pyarrow.compute as pc

from mindsift.data_contracts.users import LOSSES, TRIALS, USER_MODELS
from mindsift.models.users.base import Hyperparameters, Setup
from mindsift.models.users.registry import CONFOUND_BASELINE, model_class
from mindsift.models.users.search import Trial, search
from mindsift.tasks.corpora.corpus import Corpus
from mindsift.tasks.encoders import encoder_fingerprint
from mindsift.tasks.errors import InputError
from mindsift.tasks.questionnaires import DEFAULT_QUESTIONNAIRE, load_questionnaire
from mindsift.tasks.users.choices import Options
from mindsift.tasks.users.lexicons import read_emotion_lexicon, read_liwc
from mindsift.tasks.users.seen import write_seen
from mindsift.tasks.users.splits import CorpusReader, TreeParts, is_diagnosed, last_chunk
from mindsift.tasks.workspace.jobs import Job, stage
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard

TREE_MODEL = "tree-lstm"
# Rao et al. use wider word vectors and larger batches on eRisk than on RSDD.
ERISK_HYPERPARAMETERS = {"embedding": 100, "batch_size": 128}


def run_name(corpus: Corpus, model: str) -> str:
    return f"{corpus.name}-{model}"


def check_training(run: Run, corpus: Corpus, models: list[str], options: Options) -> None:
    """Refuse now what would otherwise fail after hours of parsing or training."""
    for split in ("train", "validation"):
        labels = is_diagnosed(corpus.users().filter(pc.field("split") == split))
        if labels.all() or not labels.any():
            raise InputError(
                f"corpus {corpus.name}: its {split} split has {labels.sum()} diagnosed users and "
                f"{(~labels).sum()} controls, and training needs at least one of each"
            )
    for name in (run_name(corpus, model) for model in models):
        run.claim_name("model", name)
        earlier = run.manifest.entries.get(f"model/{name}")
        if earlier and earlier.meta["corpus"] != corpus.name:
            raise InputError(
                f"{run.home}: the name {name} already belongs to a model of {earlier.meta['corpus']}"
            )
    _setup(options)


def train_models(
    run: Run, corpus: Corpus, models: Mapping[str, Hyperparameters], options: Options, trees: TreeParts = ()
) -> list[Shard]:
    """Train each model with its fixed hyperparameters, and record it as `model/CORPUS-MODEL`."""
    jobs = [
        train_model(corpus, model, fixed, options, trees if model == TREE_MODEL else ())
        for model, fixed in models.items()
    ]
    shards = map_models(run, list(models), jobs)
    for shard in shards:
        run.record(f"model/{shard.meta['run']}", [shard], meta={"corpus": corpus.name})
    return shards


def map_models(run: Run, names: Sequence[str], jobs: Sequence[Job]) -> list[Shard]:
    """The baseline takes no time, so it runs apart and leaves its share of the cores to the others."""
    is_quick = [name == CONFOUND_BASELINE for name in names]
    slow = iter(run.map([job for job, quick in zip(jobs, is_quick, strict=True) if not quick], gpu=True))
    return [run.map([job])[0] if quick else next(slow) for job, quick in zip(jobs, is_quick, strict=True)]


@stage(version=1)
def train_model(
    out: Output, corpus: Corpus, name: str, fixed: Hyperparameters, options: Options, trees: TreeParts
) -> None:
    kind, reader = model_class(name), CorpusReader(corpus, options.reading, trees)
    if last_chunk(corpus):
        fixed = {key: value for key, value in ERISK_HYPERPARAMETERS.items() if key in kind.defaults} | {
            **fixed
        }
    train, validation = (reader.users(reader.members(split), split) for split in ("train", "validation"))
    out.checkpoints.mkdir(parents=True, exist_ok=True)
    setup = replace(_setup(options), device=best_device(), scratch=out.checkpoints)
    with explained_failures(run_name(corpus, name)):
        model, chosen, trials = search(kind, setup, train, validation, fixed, options.trials)
    model.save(out.folder)
    write_seen(out, corpus)
    facts = {
        "run": run_name(corpus, name),
        "corpus": corpus.name,
        "model": name,
        "threshold": chosen.threshold,
    }
    settings = {
        "options": json.loads(json.dumps(asdict(options), default=str)),
        "hyperparameters": chosen.hyperparameters,
        "resources": model.resources(),
    }
    out.meta |= facts | settings
    if encoder := model.resources().get("encoder"):
        out.meta["encoder_fingerprint"] = encoder_fingerprint(encoder)
    out.write(USER_MODELS, [facts | {column: json.dumps(value) for column, value in settings.items()}])
    _write_trials(out, trials, chosen)


def _write_trials(out: Output, trials: list[Trial], chosen: Trial) -> None:
    points, losses = [], []
    for number, trial in enumerate(trials, 1):
        key = {"run": out.meta["run"], "trial": number, "chosen": trial is chosen}
        points.append(
            key | {"hyperparameters": json.dumps(trial.hyperparameters), "validation_ap": trial.validation_ap}
        )
        losses += [key | {"epoch": at, **asdict(epoch)} for at, epoch in enumerate(trial.epochs, 1)]
    out.write(TRIALS, points)
    out.write(LOSSES, losses)


def _setup(options: Options) -> Setup:
    examples = load_questionnaire(DEFAULT_QUESTIONNAIRE).examples.values()
    return Setup(
        options.reading,
        options.seed,
        options.epochs,
        encoder=str(options.encoder) if options.encoder else None,
        liwc=read_liwc(options.liwc) if options.liwc else None,
        emotion_lexicon=read_emotion_lexicon(options.emotion_lexicon) if options.emotion_lexicon else None,
        symptoms=tuple(text for texts in examples for text in texts),
    )


def best_device() -> str:
    from mindsift.models.hardware import pick_device

    return str(pick_device()[0])


@contextmanager
def explained_failures(name: str) -> Iterator[None]:
    """An encoder that cannot be loaded and a loss that diverges are for the user to mend."""
    try:
        yield
    except (OSError, FloatingPointError) as error:
        raise InputError(f"{name}: {error}") from None
