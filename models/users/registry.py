"""The user models by name. Each is imported on demand, since some bring torch with them."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from mindsift.models.users.base import UserModel

DEFAULT_MODEL = "screened"
CONFOUND_BASELINE = "dates-and-counts"

MODELS = {
    "screened": "screened.model:Screened",
    "sgl-cnn": "neural.catalogue:SglCnn",
    "mgl-cnn": "neural.catalogue:MglCnn",
    "user-cnn": "neural.catalogue:UserCnn",
    "lstm": "neural.catalogue:Lstm",
    "bi-lstm": "neural.catalogue:BiLstm",
    "cifg-lstm": "neural.catalogue:CifgLstm",
    "gru-attention": "neural.catalogue:GruAttention",
    "lstm-attention": "neural.catalogue:LstmAttention",
    "bi-lstm-attention": "neural.catalogue:BiLstmAttention",
    "tree-lstm": "neural.catalogue:TreeLstm",
    "bert-lstm": "neural.bert:BertLstm",
    "bow-svm": "sparse:BowSvm",
    "bow-mnb": "sparse:BowMnb",
    "feature-rich-svm": "sparse:FeatureRichSvm",
    "feature-rich-mnb": "sparse:FeatureRichMnb",
    CONFOUND_BASELINE: "dates_and_counts:DatesAndCounts",
}


def model_class(name: str) -> "type[UserModel]":
    return cast("type[UserModel]", resolve_name(f"mindsift.models.users.{MODELS[name]}"))
