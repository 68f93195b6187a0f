"""Which of a user's posts the models read. The parser shares this, so that it parses nothing else."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Take = Literal["earliest", "latest", "random"]


@dataclass(frozen=True)
class Reading:
    """The caps. `post_seed` is apart from a model's seed, so that one parse serves every training seed."""

    max_posts: int = 1500
    max_tokens: int = 100
    take: Take = "random"
    post_seed: int = 0

    def select(self, n_posts: int, ordinal: int) -> NDArray[np.int64]:
        """Ascending positions in a user's time-ordered posts. A lower cap picks a subset of a higher one."""
        if n_posts <= self.max_posts or self.take == "earliest":
            return np.arange(min(n_posts, self.max_posts))
        if self.take == "latest":
            return np.arange(n_posts - self.max_posts, n_posts)
        shuffled = np.random.default_rng([self.post_seed, ordinal]).permutation(n_posts)
        return np.sort(shuffled[: self.max_posts])

    def select_rows(self, counts: NDArray[np.int64], ordinals: NDArray[np.int64]) -> NDArray[np.int64]:
        """The same for consecutive users with `counts` posts each: ascending rows of their table."""
        starts = np.cumsum(counts) - counts
        rows = [
            start + self.select(count, ordinal)
            for start, count, ordinal in zip(starts, counts.tolist(), ordinals.tolist(), strict=True)
        ]
        return np.concatenate(rows) if rows else np.empty(0, np.int64)
