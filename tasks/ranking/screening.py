"""Score only the promising part of a pool.

The ranker scores a random sample. Then, round by round, a student is fitted to all that has been encoded,
reads the pool, and picks the next sentences for the ranker, until a round hardly changes the lists.
"""

from dataclasses import dataclass, fields
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from mindsift.data_contracts.ranking import SCORED_SENTENCES
from mindsift.models.rankers import Matrix
from mindsift.tasks.encoders import open_encoder
from mindsift.tasks.errors import InputError
from mindsift.tasks.ranking.leaders import bars, merge_leaders, scores_of, with_scores
from mindsift.tasks.ranking.pool import Pool, Slice, read_slice
from mindsift.tasks.ranking.scoring import EMBEDDINGS, note_rounding, score_blocks
from mindsift.tasks.ranking.spec import RankerSpec
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.runner import Runner
from mindsift.tasks.workspace.shards import Output, Shard

if TYPE_CHECKING:
    from mindsift.models.screening import Student

SAMPLE = (4_000, 20_000)  # 1% of the pool, within these limits
SETTLED = 0.006  # The last round is one that wins at most this share of the places.
_GROWTH = 0.5  # Each round adds this share, so that a quiet round says much about what is left.
_STUDENT_EXAMPLES, _CALIBRATION_EXAMPLES = 600_000, 30_000
_BLOCK = 1024  # So many guessed embeddings stay in the cache.
_STUDENT, _PROMISE = "student.npz", "promise.npy"


@dataclass(frozen=True)
class Screening:
    scored: list[Shard]
    workings: list[Shard]
    last_gain: float  # The share of the places that the last round won, at its full size.


def is_worth_screening(n_sentences: int, places: int) -> bool:
    """`places` is the length of all the items' lists together."""
    return n_sentences > 4 * max(SAMPLE[0], places)


def screen_pool(run: Runner, spec: RankerSpec, pool: Pool, top: int) -> Screening:
    total, places = pool.n_sentences, top * len(spec.questionnaire.items)
    seen = np.zeros(total, dtype=bool)

    def score(rows: NDArray[np.int64]) -> list[Shard]:
        seen[rows] = True
        return run.map([score_picks(spec, spans) for spans in pool.slices(np.sort(rows))], gpu=True)

    sample = max(2 * top, int(np.clip(total // 100, *SAMPLE)))
    scored = score(np.random.default_rng(0).choice(total, sample, replace=False))
    budget = _budget(total, places, half_precision="rounding" in scored[0].meta)
    slices = pool.slices()
    workings: list[Shard] = []
    gain = 1.0
    while gain > SETTLED and (done := int(seen.sum())) < budget:
        [student] = run.map([fit_student(spec, scored, top)], gpu=True)
        readings = run.map([screen_slice(spec, student, spans) for spans in slices])
        workings += [student, *readings]
        # Reading the pool costs a few thousandths of encoding it, so a smaller round would not pay.
        wanted = max(int(_GROWTH * done), SAMPLE[0], 2 * places, total // 100)
        size = min(wanted, budget - done)
        picked = score(_most_promising(read_promise(readings), seen, size))
        # A round that the budget cut short is scaled up, or it would pass for a quiet one.
        gain = min(1.0, _places_won(picked, student.meta["bars"]) / places * wanted / size)
        scored += picked
    return Screening(scored, workings, gain)


def _budget(total: int, places: int, half_precision: bool) -> int:
    """At eRisk's size, what two cores encode within the hour: 840,000, or twice that in half precision."""
    return min(total, max(8 * SAMPLE[0], 40 * places, total // 25) * (2 if half_precision else 1))


def read_promise(readings: list[Shard]) -> Matrix:
    return np.concatenate([np.load(reading.folder / _PROMISE) for reading in readings])


def _most_promising(promise: Matrix, seen: NDArray[np.bool_], size: int) -> NDArray[np.int64]:
    promise[seen] = -np.inf
    rivals = np.flatnonzero((promise >= np.partition(promise, -size)[-size]) & ~seen)
    return rivals[np.argsort(-promise[rivals], kind="stable")[:size]]


def _places_won(picked: list[Shard], to_beat: list[float]) -> int:
    return sum(int((scores_of(shard.read(SCORED_SENTENCES, ["scores"])) > to_beat).sum()) for shard in picked)


@stage
def score_picks(out: Output, spec: RankerSpec, spans: Slice) -> None:
    """Keep every score, and the embeddings for the student to learn from."""
    assert spec.encoder
    sentences = read_slice(spans)
    embeddings = open_encoder(spec.encoder).encode(sentences["text"].to_pylist())
    scores = score_blocks(spec.load(), sentences["text"], [(np.arange(len(sentences)), embeddings)])
    scored = with_scores(sentences, scores)
    out.write(SCORED_SENTENCES, scored)
    np.save(out.folder / EMBEDDINGS, embeddings.astype(np.float16))
    note_rounding(out, spec, scored)
    out.meta["cut"] = open_encoder(spec.encoder).count_cut(sentences["text"].combine_chunks())


@stage
def fit_student(out: Output, spec: RankerSpec, scored: list[Shard], top: int) -> None:
    from mindsift.models.screening import Student, chance_lines, spread

    assert spec.encoder
    encoder = open_encoder(spec.encoder)
    if encoder.tokeniser is None:
        raise InputError(f"{spec.encoder}: this kind of encoder cannot be screened; leave out --screen")
    step = max(1, sum(shard.rows(SCORED_SENTENCES) for shard in scored) / _STUDENT_EXAMPLES)
    chosen = [(shard, np.arange(0, shard.rows(SCORED_SENTENCES) - 0.5, step).astype(int)) for shard in scored]
    examples = pa.concat_tables([shard.read(SCORED_SENTENCES).take(rows) for shard, rows in chosen])
    embeddings = np.concatenate([np.load(shard.folder / EMBEDDINGS)[rows] for shard, rows in chosen])
    texts = examples["text"].combine_chunks()
    tokens = encoder.tokeniser(texts)
    student = Student.fit(tokens, embeddings, encoder.token_vectors())
    some = spread(len(texts), _CALIBRATION_EXAMPLES)
    guesses = [(np.arange(len(some)), student.encode(tokens.take(some)))]
    guessed = score_blocks(spec.load(), texts.take(some), guesses)
    to_beat = bars(merge_leaders(scored, top), top)
    slope, offset = chance_lines(guessed, scores_of(examples)[some], to_beat)
    np.savez(out.folder / _STUDENT, slope=slope, offset=offset, **vars(student))
    out.meta["bars"] = to_beat.tolist()


@stage
def screen_slice(out: Output, spec: RankerSpec, fitted: Shard, spans: Slice) -> None:
    """The promise of each sentence."""
    from mindsift.models.screening import promise
    from mindsift.models.tokens import lengths

    student, slope, offset = _load_student(fitted.folder)
    assert spec.encoder
    tokenise, ranker = open_encoder(spec.encoder).tokeniser, spec.load()
    assert tokenise
    texts = read_slice(spans)["text"].combine_chunks()
    promises = np.empty(len(texts), dtype=np.float32)
    tokens = tokenise(texts)
    for start in range(0, len(texts), _BLOCK):
        block = slice(start, start + _BLOCK)
        guessed = ranker.score(texts[block].to_pylist(), student.encode(tokens[block]))
        promises[block] = promise(guessed, slope, offset, lengths(tokens[block]))
    np.save(out.folder / _PROMISE, promises)


@lru_cache(maxsize=1)
def _load_student(folder: Path) -> tuple[Student, Matrix, Matrix]:
    from mindsift.models.screening import Student

    with np.load(folder / _STUDENT) as arrays:
        return Student(*(arrays[field.name] for field in fields(Student))), arrays["slope"], arrays["offset"]
