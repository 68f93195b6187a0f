"""The child-sum Tree-LSTM of Tai et al. (2015), run a depth at a time across all the trees of a batch."""

import torch
from torch import Tensor, nn

from mindsift.models.users.neural.hierarchy import word_embedding
from mindsift.models.users.neural.sequences import Level, Sequences


class ChildSumTrees(Level):
    """A post is the mean of its sentences' roots. A row is a word and the signed distance to its head."""

    def __init__(self, vocabulary: int, embedding: int, hidden: int) -> None:
        super().__init__()
        self.width = hidden
        self.embedding = word_embedding(vocabulary, embedding)
        self.gates_from_word = nn.Linear(embedding, 3 * hidden)  # input, output, update
        self.gates_from_children = nn.Linear(hidden, 3 * hidden, bias=False)
        self.forget_from_word = nn.Linear(embedding, hidden)
        self.forget_from_child = nn.Linear(hidden, hidden, bias=False)
        nn.init.ones_(self.forget_from_word.bias)

    def forward(self, rows: Tensor, sequences: Sequences) -> Tensor:
        words, to_head = rows.unbind(1)
        heads = torch.arange(len(rows), device=rows.device) + to_head
        depths = _depths(heads, int(sequences.lengths.max()))
        order, sizes = depths.argsort(stable=True), depths.bincount()
        place_in_depth = torch.empty_like(order).index_copy_(0, order, Sequences(sizes).positions)
        vectors = self.embedding(words[order]).split_with_sizes(sizes.tolist())
        heads_above = place_in_depth[heads[order]].split_with_sizes(sizes.tolist())

        state = memory = vectors[0].new_zeros(0, self.width)
        parents = heads[:0]
        for at_depth, their_parents in zip(reversed(vectors), reversed(heads_above), strict=True):
            state, memory = self._step(at_depth, parents, state, memory)
            parents = their_parents
        return Sequences(sequences.owners[to_head == 0].bincount()).mean(state)

    def _step(self, words: Tensor, parents: Tensor, state: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        """The nodes of one depth, from the states and memories of their children, the depth below."""
        nothing = words.new_zeros(len(words), self.width)
        gates = self.gates_from_word(words) + self.gates_from_children(nothing.index_add(0, parents, state))
        admit, emit, update = gates.chunk(3, dim=1)
        forget = self.forget_from_word(words.index_select(0, parents)) + self.forget_from_child(state)
        memory = (admit.sigmoid() * update.tanh()).index_add(0, parents, forget.sigmoid() * memory)
        return emit.sigmoid() * memory.tanh(), memory


def _depths(heads: Tensor, longest: int) -> Tensor:
    """Each node's distance from its root, which is its own head. Every round doubles the distance covered."""
    depths = (heads != torch.arange(len(heads), device=heads.device)).long()
    for _ in range(longest.bit_length()):
        depths, heads = depths + depths[heads], heads[heads]
    return depths
