"""Which torch device to compute on, and in which precision. Importing this does not import torch."""

import warnings
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import torch

# The GPU that the running job was given, by its index in this process; None keeps the job on the CPU.
GIVEN_GPU: ContextVar[int | None] = ContextVar("given_gpu", default=0)


class Card(NamedTuple):
    """A GPU. Processes may number it differently, but agree on its `identity`."""

    number: int
    identity: str
    memory: int


def pick_device() -> tuple[torch.device, torch.dtype]:
    """The best device that this job may use, and the fastest safe precision on it."""
    import torch

    number = GIVEN_GPU.get()
    if number is not None and torch.cuda.device_count() and not gpu_fault(number):
        torch.cuda.set_device(number)
        return torch.device("cuda", number), torch.float16
    # Without these instructions bfloat16 is emulated, about 8 times slower than float32.
    native_bfloat16 = torch.backends.cpu.get_cpu_capability() == "AVX512" and (
        torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
    )
    return torch.device("cpu"), torch.bfloat16 if native_bfloat16 else torch.float32


def visible_cards() -> list[Card]:
    """The GPUs that this process sees, whether or not they work. None of their memory is taken."""
    import torch

    cards = []
    for number in range(torch.cuda.device_count()):
        try:
            with warnings.catch_warnings(action="ignore"):
                properties = torch.cuda.get_device_properties(number)
            cards.append(Card(number, str(properties.uuid), properties.total_memory))
        except RuntimeError:
            cards.append(Card(number, "", 0))
    return cards


@cache
def gpu_fault(number: int = 0) -> str | None:
    """Why a visible GPU cannot compute. Only trying it shows an old driver, or missing kernels."""
    import torch

    try:
        with warnings.catch_warnings(action="ignore"):
            if torch.cuda.device_count():
                probe = torch.ones(8, 8, device=torch.device("cuda", number))
                (probe @ probe).sum().item()
    except (RuntimeError, AssertionError) as error:
        return str(error).strip().partition("\n")[0]
    return None
