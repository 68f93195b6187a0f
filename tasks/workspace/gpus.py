"""Share the GPUs among a cluster's workers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from mindsift.models.hardware import Card, gpu_fault, visible_cards
from mindsift.tasks.console import notify

# One process cannot read, tokenise and launch work as fast as a large GPU finishes it.
WORKERS_PER_GPU = 8
_GPU_MEMORY_PER_WORKER = 4 << 30


def assign_gpus(client: Any, earlier: Mapping[str, int]) -> dict[str, int]:
    """The workers that get GPU jobs, each with its own number for its card."""
    chosen = share_cards(client.run(visible_cards), earlier)
    # Trying a card takes some of its memory, so only the chosen workers do.
    faults: dict[str, str | None] = {}
    for number in set(chosen.values()):
        faults |= client.run(gpu_fault, number, workers=[at for at in chosen if chosen[at] == number])
    for fault in faults.values():
        mention_gpu_fault(fault)
    return {address: number for address, number in chosen.items() if not faults[address]}


def share_cards(visible: Mapping[str, Sequence[Card]], earlier: Mapping[str, int]) -> dict[str, int]:
    """Spread the workers evenly over the cards, as far as their memory goes. A worker keeps its card."""
    sharers: Counter[str] = Counter()
    chosen = {}
    for address in sorted(visible, key=lambda at: (at not in earlier, len(visible[at]), at)):
        cards = [card for card in visible[address] if earlier.get(address, card.number) == card.number]
        if with_room := [card for card in cards if sharers[card.identity] < _places(card)]:
            card = min(with_room, key=lambda card: sharers[card.identity])
            sharers[card.identity] += 1
            chosen[address] = card.number
    return chosen


def _places(card: Card) -> int:
    return max(1, min(WORKERS_PER_GPU, card.memory // _GPU_MEMORY_PER_WORKER))


@cache
def mention_gpu_fault(fault: str | None) -> None:
    if fault:
        notify(f"A GPU cannot be used, so the CPU does its work: {fault}")
