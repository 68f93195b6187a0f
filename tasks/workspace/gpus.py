"""Share each machine's GPUs among its Dask workers."""

import os
import socket
from collections import defaultdict
from typing import Any

WORKERS_PER_GPU = 4


def assign_gpus(client: Any) -> list[str] | None:
    """Pin workers to GPUs and return their addresses, or None if no worker has a GPU."""
    groups: dict[tuple[str, tuple[str, ...]], list[str]] = defaultdict(list)
    for address, (host, devices) in sorted(client.run(_visible_gpus).items()):
        if devices:
            groups[host, tuple(devices)].append(address)
    chosen = []
    for (_, devices), addresses in groups.items():
        for position, address in enumerate(addresses[: len(devices) * WORKERS_PER_GPU]):
            client.run(_pin_gpu, devices[position % len(devices)], workers=[address])
            chosen.append(address)
    return chosen or None


def _visible_gpus() -> tuple[str, list[str]]:
    import torch

    # Counting devices does not initialise CUDA, so the worker can still be pinned.
    count = torch.cuda.device_count()
    named = os.environ.get("CUDA_VISIBLE_DEVICES")
    return socket.gethostname(), named.split(",")[:count] if named else [str(index) for index in range(count)]


def _pin_gpu(device: str) -> None:
    os.environ["CUDA_VISIBLE_DEVICES"] = device
