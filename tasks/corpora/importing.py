"""Import a corpus. The RSDD release and eRisk 2017 keep their own ids and splits."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mindsift.data_contracts.corpus import FUNNEL, USERS
from mindsift.data_contracts.imports import IMPORTED_USERS
from mindsift.models.claims.condition import Condition
from mindsift.tasks.corpora.corpus import Corpus, check_corpus_name, record_corpus, write_posts
from mindsift.tasks.corpora.erisk_2017 import is_golden_truth, label_subjects
from mindsift.tasks.corpora.erisk_xml import read_subjects
from mindsift.tasks.corpora.histories import LabelledUser
from mindsift.tasks.corpora.rsdd_release import RELEASE_FILES, is_release_file, read_release, release_split
from mindsift.tasks.corpora.staging import TableImport
from mindsift.tasks.corpora.table_import import import_tables
from mindsift.tasks.digests import content_digest
from mindsift.tasks.dumps.discover import holds_posts
from mindsift.tasks.dumps.export_roles import CORPUS_ROLES
from mindsift.tasks.dumps.key import ensure_key, read_key
from mindsift.tasks.dumps.owners import mask_owners
from mindsift.tasks.errors import InputError
from mindsift.tasks.files import content_suffix, find_files, reading
from mindsift.tasks.privacy import mask_mentions
from mindsift.tasks.summary import Summary
from mindsift.tasks.workspace.jobs import Job, stage
from mindsift.tasks.workspace.manifest import CorpusFacts, Kind
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard, count_drops, files_of, read_parts

_BATCH_POSTS = 50_000


class TableOptions(NamedTuple):
    columns: Sequence[str] | None = None
    users: str | None = None
    positive: str | None = None
    keep: Sequence[str] | None = None


_NO_OPTIONS = TableOptions()


def import_users(
    run: Run,
    path: str | Path,
    name: str,
    condition: Condition,
    drop_terms: bool,
    overwrite: bool = False,
    table: TableOptions = _NO_OPTIONS,
) -> Corpus:
    """With `drop_terms`, posts that hold one of the condition's listed terms are left out."""
    check_corpus_name(run, name, imported=True)
    terms = condition.terms_pattern if drop_terms else None
    people = Path(table.users).expanduser().resolve() if table.users else None
    roles = replace(CORPUS_ROLES.choosing(table.columns), others=list(dict.fromkeys(table.keep or ())))
    files = list(filter(_is_wanted, find_files([path], lambda _: True, "posts")))
    is_release = any(
        content_suffix(file) == ".xml" or (release_split(file) and is_release_file(file)) for file in files
    )
    if not is_release:
        files = find_files(
            [path], lambda file: file.resolve() != people and holds_posts(file, roles), "tables of posts"
        )
    elif table != _NO_OPTIONS:
        raise InputError(
            f"{path}: --column, --users, --positive and --keep are for tables, not for RSDD or eRisk"
        )
    with reading(people or Path(path)):
        facts = CorpusFacts(
            condition.name, list(condition.symptoms), content_digest([*files, *filter(None, [people])])
        )
    facts.terms = condition.terms_pattern if is_release else terms
    earlier = run.manifest.of(Kind.CORPUS).get(name)
    if earlier and not overwrite and earlier.know(CorpusFacts).imported != facts.imported:
        raise InputError(
            f"{run.home}: the corpus {name} was imported from other files, and would be lost; "
            "choose another --name or pass --overwrite"
        )
    if is_release:
        shards = run.map(_reading_jobs(path, files, terms))
        return record_corpus(run, name, [*shards, run.here(number_users(shards, str(path)))], facts)
    ensure_key(run.home)
    source = str(Path(path).expanduser().absolute())
    shard = run.here(
        import_tables(
            TableImport(source, name, files, people, roles, table.positive, terms, run.manifest.forgotten)
        )
    )
    facts.positive, facts.columns = shard.meta["positive"], shard.meta["columns"]
    run.mask = partial(mask_owners, owners=set(shard.meta["owners"]), key=read_key(run.home))
    # A folder may hold a file a person, each named after them.
    run.inputs = {place: str(facts.imported) for place in (source, *([str(people)] if people else []))}
    run.notes += shard.meta["notes"]
    if facts.positive and not table.positive:
        run.notes.append(f"User models will detect the label {facts.positive}; --positive picks another.")
    return record_corpus(run, name, [shard], facts)


def summarise_import(run: Run, corpus: Corpus) -> Summary:
    shards = run.recorded(*corpus.ref)
    splits = set(corpus.users()["split"].to_pylist())
    notes = [f"Posts dropped as {reason}: {n:,}." for reason, n in count_drops(shards).items()]
    notes += [f"There is no {split} split." for split in RELEASE_FILES if split not in splits]
    funnel = shards[-1].read(FUNNEL, ["step", "users", "posts"])
    return Summary(f"Imported {corpus.name}", funnel.to_pylist(), notes)


def _is_wanted(file: Path) -> bool:
    return bool(release_split(file)) or content_suffix(file) == ".xml" or is_golden_truth(file)


def _reading_jobs(path: str | Path, files: Sequence[Path], terms_pattern: str | None) -> list[Job]:
    writings = [file for file in files if content_suffix(file) == ".xml"]
    release = [(split, file) for split in RELEASE_FILES for file in files if release_split(file) == split]
    if bool(writings) == bool(release):
        found = "both" if release else "neither"
        raise InputError(
            f"{path}: expected RSDD release files (training.gz, ...) or eRisk XML, and found {found}"
        )
    if release:
        return [import_release(file, split, terms_pattern) for split, file in release]
    if not (truths := list(filter(is_golden_truth, files))):
        raise InputError(f"{path}: found eRisk XML but no labels; give the folder with risk_golden_truth.txt")
    given = Path(path).expanduser().resolve()
    root = str(given) if given.is_dir() else os.path.commonpath([*writings, *truths])
    return [import_erisk(root, writings, truths, terms_pattern)]


@stage
def import_release(out: Output, path: Path, split: str, terms_pattern: str | None) -> None:
    _store(out, read_release(path, split), path, terms_pattern)


@stage
def import_erisk(
    out: Output, root: str, writings: list[Path], truths: list[Path], terms_pattern: str | None
) -> None:
    subjects = read_subjects(writings)
    for subject in subjects:
        for reason, n in subject.dropped.items():
            out.drop(root, reason, n)
    _store(out, label_subjects(subjects, truths, Path(root)), Path(root), terms_pattern)


@stage
def number_users(out: Output, shards: list[Shard], source: str) -> None:
    users = read_parts(IMPORTED_USERS, files_of(shards, IMPORTED_USERS))
    if not users.num_rows:
        raise InputError(f"{source}: there is no labelled user in it")
    origins: dict[str, str] = {}
    for user_id, origin in zip(users["user_id"].to_pylist(), users["origin"].to_pylist(), strict=True):
        if user_id in origins:
            raise InputError(f"{origin}: this user's id was already used in {origins[user_id]}")
        origins[user_id] = origin
    out.write(USERS, users.append_column("ordinal", pa.arange(0, users.num_rows)))

    drops, posts = count_drops(shards), pc.sum(users["n_posts"]).as_py()
    unlabelled = sum(shard.meta["unlabelled_users"] for shard in shards)
    steps = [
        ("read", users.num_rows + unlabelled, posts + drops.total()),
        ("labelled", users.num_rows, posts + drops["listed_term"]),
        ("imported", users.num_rows, posts),
    ]
    out.write(
        FUNNEL, [dict(zip(FUNNEL.schema.names, (*step, n), strict=True)) for n, step in enumerate(steps, 1)]
    )


def _store(out: Output, histories: Iterable[LabelledUser], source: Path, terms_pattern: str | None) -> None:
    users: list[dict[str, Any]] = []
    out.meta["unlabelled_users"] = 0

    def labelled() -> Iterator[LabelledUser]:
        for history in histories:
            if history.label:
                yield history
            else:
                out.meta["unlabelled_users"] += 1
                out.drop(source, "no_label", len(history.texts))

    def posts() -> Iterator[pa.Table]:
        for batch in _batches(labelled()):
            table, counts = _posts(batch, terms_pattern)
            out.drop(source, "listed_term", sum(len(user.texts) for user in batch) - table.num_rows)
            users.extend(
                {
                    "user_id": user.user_id,
                    "label": user.label,
                    "split": user.split,
                    "origin": user.origin,
                    "n_posts": n,
                }
                for user, n in zip(batch, counts, strict=True)
            )
            yield table

    write_posts(out, posts())
    out.write(IMPORTED_USERS, users)


def _batches(histories: Iterable[LabelledUser]) -> Iterator[list[LabelledUser]]:
    batch, posts = [], 0
    for history in histories:
        batch.append(history)
        posts += len(history.texts)
        if posts >= _BATCH_POSTS:
            yield batch
            batch, posts = [], 0
    if batch:
        yield batch


def _posts(users: Sequence[LabelledUser], terms_pattern: str | None) -> tuple[pa.Table, list[int]]:
    """The users' kept posts, and how many each has. A post's id is its user's and its position."""
    owners = np.repeat(np.arange(len(users)), [len(user.texts) for user in users])
    seconds = np.fromiter(chain.from_iterable(user.seconds for user in users), float, len(owners))
    columns = {
        "created_at": seconds.astype(np.int64).astype("datetime64[s]"),
        "text": pa.array(mask_mentions(text or "" for user in users for text in user.texts), pa.string()),
        "kind": pa.array(
            [kind for user in users for kind in user.kinds or ["comment"] * len(user.texts)], pa.string()
        ),
        "chunk": pa.array([n for user in users for n in user.chunks or [None] * len(user.texts)], pa.int64()),
    }
    table = pa.table(columns)
    if terms_pattern:
        kept = pc.invert(pc.match_substring_regex(columns["text"], terms_pattern))
        table, owners = table.filter(kept), owners[kept.to_numpy(zero_copy_only=False)]
    counts = np.bincount(owners, minlength=len(users))
    places = np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
    user_ids = pa.array([user.user_id for user in users]).take(owners)
    post_ids = pc.binary_join_element_wise(user_ids, pa.array(places).cast(pa.string()), "-")
    return table.append_column("user_id", user_ids).append_column("post_id", post_ids), counts.tolist()
