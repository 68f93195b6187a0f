"""From eRisk's XML files to histories: sentences, embedded and scored once for every recipe and fold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import numpy as np

from mindsift.data_contracts.edeq import SUBJECT_SENTENCES
from mindsift.models.edeq.history import History
from mindsift.models.edeq.scale import ITEMS
from mindsift.models.rankers.similarity import unit_rows
from mindsift.models.text import places, split_sentences
from mindsift.tasks.corpora.erisk_xml import read_subjects
from mindsift.tasks.edeq.answer_files import CELL
from mindsift.tasks.encoders import open_encoder, resolve_encoder
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import find_files
from mindsift.tasks.privacy import mask_mentions
from mindsift.tasks.ranking.spec import RankerSpec
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard, read_parts

PART_SENTENCES = 8_000
_ARRAYS = "sentences.npz"


@dataclass(frozen=True)
class Writings:
    sentences: Shard
    # A shard for each part of the sentences, once they are scored.
    scored: tuple[Shard, ...] = ()

    @property
    def counts(self) -> dict[str, int]:
        """How many writings with text each subject has, in order of id."""
        counts: dict[str, int] = self.sentences.meta["writings"]
        return counts

    @property
    def shards(self) -> list[Shard]:
        return [self.sentences, *self.scored]

    def by_part(self) -> Iterator[dict[str, History]]:
        """The subjects' histories, a few at a time. Unless scored, their arrays are blank."""
        for number, part in enumerate(self.sentences.files(SUBJECT_SENTENCES)):
            rows = read_parts(SUBJECT_SENTENCES, [part]).to_pylist()
            embeddings = scores = np.empty((len(rows), 0), np.float32)
            if self.scored:
                with np.load(self.scored[number].folder / _ARRAYS) as arrays:
                    embeddings, scores = arrays["embeddings"], arrays["scores"]
            histories, end = {}, 0
            for subject, own in groupby(rows, itemgetter("subject")):
                writings = [
                    [row["text"] for row in group] for _, group in groupby(own, itemgetter("writing"))
                ]
                start, end = end, end + sum(map(len, writings))
                histories[subject] = History(writings, embeddings[start:end], scores[start:end])
            if number == 0:
                silent = [subject for subject, count in self.counts.items() if not count]
                histories |= dict.fromkeys(silent, History([], embeddings[:0], scores[:0]))
            yield histories

    def histories(self, subjects: Sequence[str]) -> list[History]:
        found = {subject: history for part in self.by_part() for subject, history in part.items()}
        return [found[subject] for subject in subjects]


def read_writings(run: Run, patterns: Sequence[str]) -> Writings:
    files = find_files(patterns, lambda path: path.suffix.lower() == ".xml", "eRisk XML files")
    return Writings(run.here(split_writings(files)))


def score_writings(run: Run, writings: Writings, ranker: RankerSpec | None) -> Writings:
    """Without a ranker there is nothing to do: the baselines read no text."""
    if ranker is None:
        return writings
    jobs = [score_sentences(part, ranker) for part in writings.sentences.files(SUBJECT_SENTENCES)]
    return replace(writings, scored=tuple(run.map(jobs, gpu=True)))


@stage
def split_writings(out: Output, files: list[Path]) -> None:
    """Each part holds whole subjects."""
    subjects = read_subjects(files)
    out.meta["writings"] = {}
    rows: list[dict[str, object]] = []
    for subject in subjects:
        if not CELL.fullmatch(subject.id):
            raise InputError(
                f"{subject.files[0]}: an ID with a space or separator cannot stand in an answers file"
            )
        for reason, n in subject.dropped.items():
            out.drop(subject.files[0], reason, n)
        texts, counts = split_sentences(mask_mentions(writing.text for writing in subject.writings))
        out.meta["writings"][subject.id] = int(np.count_nonzero(counts))
        out.drop(subject.files[0], "no_text", int((counts == 0).sum()))
        rows += [
            {"subject": subject.id, "writing": number, "text": text}
            for number, text in zip(places(counts)[0].tolist(), texts.to_pylist(), strict=True)
        ]
        if len(rows) >= PART_SENTENCES or subject is subjects[-1]:
            out.write(SUBJECT_SENTENCES, rows)
            rows = []
    if not any(out.meta["writings"].values()):
        raise InputError(f"{files[0].parent}: none of these subjects has a writing with any text")


@stage
def score_sentences(out: Output, part: Path, ranker: RankerSpec) -> None:
    scorer = ranker.load()
    texts = read_parts(SUBJECT_SENTENCES, [part], ["text"])["text"].to_pylist()
    # A ranker that reads only words has no encoder, but topics and content still need embeddings.
    embeddings = open_encoder(resolve_encoder(ranker.encoder)).encode(texts)
    columns = [list(scorer.items).index(str(item)) for item in ITEMS]
    scores = scorer.score(texts, embeddings)[:, columns]
    np.savez(out.folder / _ARRAYS, embeddings=unit_rows(embeddings), scores=scores)
