"""Share each machine's GPUs among its Dask workers."""

import os
import socket
from collections import defaultdict
from functools import cache
from typing import Any

# One process cannot read, tokenise and launch work as fast as a large GPU finishes it.
WORKERS_PER_GPU = 8
_GPU_MEMORY_PER_WORKER = 4 << 30


def assign_gpus(client: Any) -> list[str] | None:
    """Pin workers to GPUs and return their addresses, or None if no worker has a GPU."""
    groups: dict[tuple[str, tuple[str, ...]], list[str]] = defaultdict(list)
    for address, (host, devices) in sorted(client.run(_visible_gpus).items()):
        groups[host, tuple(devices)].append(address)
    chosen = []
    for (_, devices), addresses in groups.items():
        for position, device in enumerate(devices[: len(addresses)]):
            sharers = addresses[position :: len(devices)][:WORKERS_PER_GPU]
            client.run(_pin_gpu, device, workers=sharers)
            [memory] = client.run(_gpu_memory, workers=sharers[:1]).values()
            chosen += sharers[: max(1, memory // _GPU_MEMORY_PER_WORKER)]
    return chosen or None


def _visible_gpus() -> tuple[str, list[str]]:
    return socket.gethostname(), _gpus_before_pinning()


@cache
def _gpus_before_pinning() -> list[str]:
    import torch

    # Counting devices does not initialise CUDA, so the worker can still be pinned.
    count = torch.cuda.device_count()
    named = os.environ.get("CUDA_VISIBLE_DEVICES")
    return named.split(",")[:count] if named else [str(index) for index in range(count)]


def _pin_gpu(device: str) -> None:
    os.environ["CUDA_VISIBLE_DEVICES"] = device


def _gpu_memory() -> int:
    import torch

    return int(torch.cuda.get_device_properties(0).total_memory)
