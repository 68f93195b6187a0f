"""The shape that all the neural models share: words to posts, posts to a user, a user to two logits."""

from typing import NamedTuple, cast

from torch import Tensor, nn

from mindsift.models.users.neural.sequences import Level, Sequences
from mindsift.models.users.neural.vocabulary import NOTHING


class Batch(NamedTuple):
    """`posts` divides `rows` into posts, and `users` divides the posts into users. None is empty."""

    rows: Tensor
    posts: Sequences
    users: Sequences


class Hierarchy(nn.Module):
    def __init__(self, post_level: Level, user_level: Level, dropout: float) -> None:
        super().__init__()
        self.post_level, self.user_level = post_level, user_level
        self.dropout = nn.Dropout(dropout)
        self.head = nn.Linear(user_level.width, 2)

    def forward(self, batch: Batch) -> Tensor:
        posts = self.post_level(batch.rows, batch.posts)
        users = self.user_level(self.dropout(posts), batch.users)
        return cast(Tensor, self.head(self.dropout(users)))


def word_embedding(vocabulary: int, width: int) -> nn.Embedding:
    embedding = nn.Embedding(vocabulary, width, padding_idx=NOTHING)
    # At torch's scale of 1, a learning rate of 0.001 needs thousands of steps to outweigh the random start.
    embedding.weight.detach().mul_(0.1)
    return embedding


class Embedded(Level):
    """A level over word vectors, as a level over word numbers."""

    def __init__(self, embedding: nn.Embedding, level: Level) -> None:
        super().__init__()
        self.embedding, self.level, self.width = embedding, level, level.width

    def forward(self, rows: Tensor, sequences: Sequences) -> Tensor:
        return cast(Tensor, self.level(self.embedding(rows[:, 0]), sequences))
