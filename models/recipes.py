"""Every recipe, a line each. Its code is imported on demand, since some bring torch with them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class Recipe:
    """`target` is its code in this package. It depends on, and is given, only the things that it `uses`."""

    name: str
    target: str
    uses: tuple[str, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def load(self) -> Any:
        return resolve_name(f"mindsift.models.{self.target}")


def _by_name(*recipes: Recipe) -> dict[str, Recipe]:
    return {recipe.name: recipe for recipe in recipes}


CLAIM_DETECTORS = _by_name(
    Recipe("careful", "claims.careful.detector:CarefulDetector"),
    Recipe("published", "claims.published:PublishedDetector"),
)

_NETWORK, _LEXICONS = ("seed", "epochs", "max_tokens", "gpu"), ("seed", "liwc", "emotion_lexicon")
CONFOUND_BASELINE = Recipe("dates-and-counts", "users.dates_and_counts:DatesAndCounts", ("every_post",))
USER_RECIPES = _by_name(
    Recipe("screened", "users.screened.model:Screened", ("seed", "encoder", "symptoms", "gpu")),
    Recipe("sgl-cnn", "users.neural.catalogue:SglCnn", _NETWORK),
    Recipe("mgl-cnn", "users.neural.catalogue:MglCnn", _NETWORK),
    Recipe("user-cnn", "users.neural.catalogue:UserCnn", _NETWORK),
    Recipe("lstm", "users.neural.catalogue:Lstm", _NETWORK),
    Recipe("bi-lstm", "users.neural.catalogue:BiLstm", _NETWORK),
    Recipe("cifg-lstm", "users.neural.catalogue:CifgLstm", _NETWORK),
    Recipe("gru-attention", "users.neural.catalogue:GruAttention", _NETWORK),
    Recipe("lstm-attention", "users.neural.catalogue:LstmAttention", _NETWORK),
    Recipe("bi-lstm-attention", "users.neural.catalogue:BiLstmAttention", _NETWORK),
    Recipe("tree-lstm", "users.neural.catalogue:TreeLstm", (*_NETWORK, "trees")),
    Recipe("bert-lstm", "users.neural.bert:BertLstm", (*_NETWORK, "encoder")),
    Recipe("bow-svm", "users.sparse:BowSvm", ("seed",)),
    Recipe("bow-mnb", "users.sparse:BowMnb", ("seed",)),
    Recipe("feature-rich-svm", "users.sparse:FeatureRichSvm", _LEXICONS),
    Recipe("feature-rich-mnb", "users.sparse:FeatureRichMnb", _LEXICONS),
    CONFOUND_BASELINE,
)

# A ranker's settings are the defaults of its options.
_RELAI_ENCODERS = [f"sentence-transformers/paraphrase-MiniLM-{size}-v2" for size in ("L12", "L6")]
RANKER_RECIPES = _by_name(
    Recipe(
        "tuned",
        "rankers.tuned:fit",
        ("encoder", "epochs", "examples", "background", "prior", "gpu"),
    ),
    Recipe(
        "relai",
        "rankers.relai:fit",
        ("encoder", "embeddings", "hidden_layers", "negative_share", "epochs"),
        {"encoder": [*_RELAI_ENCODERS, DEFAULT_ENCODER], "hidden_layers": [1, 2, 3]},
    ),
    Recipe("tfidf", "rankers.tfidf:fit", ("negative_share",)),
)

# A letter a stage, C for classification or R for regression; and the hidden layers that the stages share.
_STAGED = "edeq.relai:RelaiModel", ("text", "topics")
EDEQ_RECIPES = _by_name(
    Recipe("evidence", "edeq.evidence:EvidenceModel", ("text",)),
    Recipe("relai-0", *_STAGED, {"stages": "CCC", "shared_layers": 0}),
    Recipe("relai-1", *_STAGED, {"stages": "CCC", "shared_layers": 2}),
    Recipe("relai-2", *_STAGED, {"stages": "CCR", "shared_layers": 0}),
    Recipe("relai-3", *_STAGED, {"stages": "CRR", "shared_layers": 0}),
    Recipe("relai-4", *_STAGED, {"stages": "RRR", "shared_layers": 0}),
    Recipe("all-0", "edeq.constant:ConstantModel", (), {"level": 0}),
    Recipe("all-6", "edeq.constant:ConstantModel", (), {"level": 6}),
    Recipe("average", "edeq.constant:ConstantModel"),
)
