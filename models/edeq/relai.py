"""The RELAI team's method at eRisk 2024: selected topics in, three feed-forward stages out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestRegressor
from sklearn.preprocessing import StandardScaler
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from mindsift.models.edeq.history import History
from mindsift.models.edeq.scale import Answers, Floats, global_scores
from mindsift.models.edeq.stages import N_FEATURES, StagedNetwork, fit_stages
from mindsift.models.edeq.topics import topic_probabilities
from mindsift.models.rankers import Matrix


@dataclass(frozen=True)
class RelaiModel:
    stages: str
    shared_layers: int
    topics: Matrix
    selected: NDArray[np.intp]
    means: Floats
    deviations: Floats
    weights: Matrix

    @classmethod
    def fit(
        cls,
        histories: Sequence[History],
        answers: Answers,
        topics: Matrix,
        seed: int,
        stages: str,
        shared_layers: int,
    ) -> Self:
        probabilities = topic_probabilities(topics, histories)
        selected = select_topics(probabilities, answers, seed)
        scaler = StandardScaler()
        features = scaler.fit_transform(_padded(probabilities[:, selected]))
        network = fit_stages(features, answers, stages, shared_layers, seed)
        weights = parameters_to_vector(network.parameters()).detach().numpy()
        return cls(stages, shared_layers, topics, selected, scaler.mean_, scaler.scale_, weights)

    def predict(self, histories: Sequence[History]) -> Answers:
        network = StagedNetwork(self.stages, self.shared_layers)
        vector_to_parameters(torch.tensor(self.weights), network.parameters())
        features = _padded(topic_probabilities(self.topics, histories)[:, self.selected])
        # A user who wrote nothing counts as an average one.
        return network.answer(np.nan_to_num((features - self.means) / self.deviations))


def select_topics(probabilities: Floats, answers: Answers, seed: int) -> NDArray[np.intp]:
    """The columns that a random forest finds most important for the global score."""
    if probabilities.shape[1] <= N_FEATURES:
        return np.arange(probabilities.shape[1])
    forest = RandomForestRegressor(max_features=1 / 3, random_state=seed)
    importances = forest.fit(probabilities, global_scores(answers)).feature_importances_
    return np.argsort(-importances, kind="stable")[:N_FEATURES]


def _padded(features: Floats) -> Floats:
    return np.pad(features, ((0, 0), (0, N_FEATURES - features.shape[1])))
