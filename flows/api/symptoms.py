"""Symptoms in a list of texts, without a workspace."""

import os
from collections.abc import Iterable

import numpy as np
import pandas as pd

from mindsift.flows.api.texts import read_texts
from mindsift.models.text import places, split_sentences
from mindsift.tasks.questionnaires import load_questionnaire
from mindsift.tasks.ranking.spec import RankerSpec
from mindsift.tasks.symptoms.opinions import opinions_of

_BLOCK = 16_384


def score_sentences(
    texts: Iterable[str | None] | str, questionnaire: str | os.PathLike[str] = "phq-9"
) -> pd.DataFrame:
    """A row a text and item, with the probabilities of `relevance` and `presence` by `zero-shot`.

    `questionnaire` is a built-in name or a YAML file. The rows keep the texts' index. A text of several
    sentences gets the highest of theirs, and one with none of the writer's own gets 0.
    """
    spec, (index, cleaned) = (
        RankerSpec.zero_shot(load_questionnaire(os.fspath(questionnaire))),
        read_texts(texts),
    )
    items, (sentences, counts) = spec.questionnaire.items, split_sentences(cleaned)
    owners, best = places(counts)[0], np.zeros((len(cleaned), len(items), 2))
    for block in (slice(start, start + _BLOCK) for start in range(0, len(sentences), _BLOCK)):
        np.maximum.at(best, owners[block], np.stack(opinions_of(spec, sentences[block])[:2], axis=-1))
    columns = {
        "text": [text for text in cleaned for _ in items],
        "item": [item.id for item in items] * len(cleaned),
        "title": [item.title for item in items] * len(cleaned),
        "relevance": best[..., 0].ravel(),
        "presence": best[..., 1].ravel(),
    }
    return pd.DataFrame(columns, index.repeat(len(items)))
