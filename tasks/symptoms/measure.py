"""Read a corpus's sentences for symptoms, and count them for each user."""

import re
import zlib
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from mindsift.data_contracts import symptoms as tables
from mindsift.data_contracts.corpus import CORPUS_POSTS, USERS
from mindsift.models.text import count_words
from mindsift.sql import query
from mindsift.tasks.corpora.corpus import Corpus
from mindsift.tasks.encoders import open_encoder
from mindsift.tasks.errors import InputError
from mindsift.tasks.ranking.pool import Pool, Slice, read_slice, traced
from mindsift.tasks.ranking.spec import RankerSpec
from mindsift.tasks.symptoms.opinions import opinions_of
from mindsift.tasks.workspace.database import add_view, connect, create_table, write_query
from mindsift.tasks.workspace.jobs import stage
from mindsift.tasks.workspace.manifest import CorpusFacts, Kind, check_name
from mindsift.tasks.workspace.run import Run
from mindsift.tasks.workspace.shards import Output, Shard, files_of

PRESENT = 0.5
_KEPT = 0.05  # A less likely sentence adds nothing to a score.
_GATED_FROM = 20_000  # sentences; fewer are all read
_AUDITED = (1500, 20_000)  # about 1% of the sentences, within these limits
_OVERLAP = 0.1
_BLOCK = 4096


def name_measurement(name: str | None, corpus: str, spec: RankerSpec) -> str:
    if tables.EVERY_ITEM in spec.questionnaire.item_ids:
        raise InputError(f"{spec.questionnaire.name}: the item id {tables.EVERY_ITEM!r} is kept for any item")
    trained = f"-{spec.name}" if spec.folder else ""
    default = re.sub(r"[^\w.-]+", "-", f"{corpus}-{spec.questionnaire.name}{trained}", flags=re.ASCII)[:100]
    return check_name(name or default, Kind.MEASUREMENT)


def find_symptoms(run: Run, spec: RankerSpec, pool: Pool, read_all: bool) -> list[Shard]:
    total = pool.n_sentences
    # The gate knows the built-in symptoms, and not what a user's items or judgments mean.
    is_gated = spec.kind == "known" and not spec.folder and total > _GATED_FROM and not read_all
    # A power of two, so that a corpus that grows a little keeps it.
    one_in = 1 << int(np.log2(total / np.clip(total // 100, *_AUDITED))) if is_gated else 0
    slices = pool.slices(least_rows=16_384 if is_gated else 2048)
    return run.map([read_for_symptoms(spec, spans, one_in) for spans in slices], gpu=True)


@stage
def read_for_symptoms(out: Output, spec: RankerSpec, spans: Slice, audit_one_in: int) -> None:
    """With `audit_one_in`, read only what passes the gate, and one in so many of the rest to see what is
    lost.
    """
    sentences, items = read_slice(spans), pa.array(spec.questionnaire.item_ids)
    texts = sentences["text"].combine_chunks()
    passes, audited = np.ones(len(texts), bool), np.zeros(len(texts), bool)
    if audit_one_in:
        from mindsift.models.zero_shot.gate import passes_gate

        symptoms = [name for item in spec.questionnaire.items for name in item.symptoms]
        passes = passes_gate(open_encoder(spec.encoder or ""), texts, symptoms)
        lots = np.fromiter(map(zlib.crc32, sentences["doc_id"].cast(pa.binary()).to_pylist()), np.int64)
        audited = ~passes & (lots * 2_654_435_761 % (1 << 32) < (1 << 32) // audit_one_in)
    chosen, found, missed = np.flatnonzero(passes | audited), [], np.zeros(len(texts), bool)
    chosen = chosen[np.argsort(pc.binary_length(texts).to_numpy()[chosen], kind="stable")]
    for start in range(0, len(chosen), _BLOCK):
        block = chosen[start : start + _BLOCK]
        relevance, presence, strength = opinions_of(spec, texts.take(block))
        missed[block] = audited[block] & (presence >= PRESENT).any(axis=1)
        # What the audit finds is only counted, so that everyone is measured by the same rule.
        rows, columns = np.nonzero((relevance >= _KEPT) & passes[block, None])
        odds = {
            "relevance": relevance[rows, columns],
            "presence": presence[rows, columns],
            "strength": strength[rows],
        }
        found.append(
            pa.table(
                {name: sentences[name].take(block[rows]) for name in sentences.column_names}
                | odds
                | {"item": items.take(columns)}
            )
        )
        out.progress((start + len(block)) / len(chosen))
    if found:
        out.write(tables.OPINIONS, traced(pa.concat_tables(found)))
    counts = {
        "words": count_words(texts),
        "sentences": np.ones(len(texts), int),
        "skipped": ~passes,
        "audited": audited,
        "missed": missed,
    }
    by_user = pa.table({"user_id": sentences["user_id"]} | counts).group_by("user_id", use_threads=False)
    out.write(
        tables.READING_COUNTS,
        by_user.aggregate([(name, "sum") for name in counts]).rename_columns(["user_id", *counts]),
    )


def record_measurement(
    run: Run, name: str, corpus: Corpus, spec: RankerSpec, pool: Pool, read: Sequence[Shard]
) -> Shard:
    terms = run.entry(*corpus.ref).know(CorpusFacts).terms
    shard = run.here(tabulate_symptoms(name, corpus, spec, spec.name, read, terms))
    run.record(Kind.MEASUREMENT, name, [shard], keep=[*pool.shards, *read], made_from=[corpus.ref])
    return shard


@stage
def tabulate_symptoms(
    out: Output,
    name: str,
    corpus: Corpus,
    spec: RankerSpec,
    ranker: str,
    read: Sequence[Shard],
    terms: str | None,
) -> None:
    titles = {item.id: item.title for item in spec.questionnaire.items} | {tables.EVERY_ITEM: "Any symptom"}
    items = [
        {"item": item, "title": title, "position": at} for at, (item, title) in enumerate(titles.items())
    ]
    with connect(out.home, corpus.post_parts) as connection:
        add_view(connection, "users", USERS, corpus.user_parts)
        add_view(connection, "posts", CORPUS_POSTS, corpus.post_parts)
        for table in (tables.OPINIONS, tables.READING_COUNTS):
            add_view(connection, table.name, table, files_of(read, table))
        connection.register("items", pa.Table.from_pylist(items))
        create_table(connection, "post_items", "symptoms/posts", threshold=PRESENT)
        write_query(out, tables.SYMPTOM_RATES, connection, query("symptoms/rates"), run=name)
        write_query(
            out, tables.SYMPTOM_AUDITS, connection, query("symptoms/audits"), run=name, threshold=PRESENT
        )
        write_query(out, tables.SYMPTOM_COURSE, connection, query("symptoms/course"), run=name)
        write_query(
            out,
            tables.SYMPTOM_SENTENCES,
            connection,
            query("symptoms/sentences"),
            run=name,
            threshold=PRESENT,
        )
        shares = (
            "select item, avg(regexp_matches(text, ?)::int) from opinions where presence >= ? group by item"
        )
        overlaps = dict(connection.execute(shares, [terms, PRESENT]).fetchall()) if terms else {}
    flagged = {
        item.id
        for item in spec.questionnaire.items
        if terms
        and (
            overlaps.get(item.id, 0) > _OVERLAP
            or pc.any(pc.match_substring_regex([item.title, *item.examples], terms)).as_py()
        )
    }
    flagged |= {tables.EVERY_ITEM} if flagged else set()
    facts = {"run": name, "corpus": corpus.name, "ranker": ranker}
    out.write(tables.SYMPTOM_ITEMS, [row | facts | {"by_design": row["item"] in flagged} for row in items])
