"""Which torch device to compute on, and in which precision."""

import torch


def pick_device() -> tuple[torch.device, torch.dtype]:
    """The best device that this process can see, and the fastest safe precision on it."""
    if torch.cuda.is_available():
        return torch.device("cuda"), torch.float16
    # Without these instructions bfloat16 is emulated, about 8 times slower than float32.
    native_bfloat16 = torch.backends.cpu.get_cpu_capability() == "AVX512" and (
        torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
    )
    return torch.device("cpu"), torch.bfloat16 if native_bfloat16 else torch.float32
