"""A stand-in for a CUDA device: it computes on the CPU, but keeps a GPU's rules about where tensors live.

It runs our GPU branches and finds a tensor left on the wrong side. It says nothing of CUDA's own kernels.
"""

from contextlib import contextmanager, nullcontext
from types import SimpleNamespace

import pytest
import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves

from mindsift.models import hardware

CPU, CUDA = torch.device("cpu"), torch.device("cuda", 0)
_PROPERTIES = {"device": CUDA, "is_cuda": True, "is_cpu": False}
_MAY_CROSS = {"copy_", "__set__", "_has_compatible_shallow_copy_type", "view_as", "expand_as", "backward"}
_INDEXING = {"__getitem__", "__setitem__"}
_PACKING = {"_pack_padded_sequence", "_pad_packed_sequence"}  # They return lengths too, on the CPU.
_PACKED = {"lstm", "gru", *_PACKING}


class SimulatedGpu(TorchFunctionMode):
    """A tensor is on the GPU if its storage bears a mark. `calls` counts the operations done there."""

    calls = 0

    def __torch_function__(self, function, types, args=(), kwargs=None):
        kwargs, name = dict(kwargs or {}), function.__name__
        if name == "__get__" and function.__self__.__name__ in _PROPERTIES and _on_gpu(args[0]):
            return _PROPERTIES[function.__self__.__name__]
        if name in ("to", "cpu", "cuda"):
            return _move(name, *args, **kwargs)
        if name in _MAY_CROSS:
            return function(*args, **kwargs)
        inputs = _tensors(args, kwargs)
        on_gpu = any(map(_on_gpu, inputs))
        if kwargs.get("device") is not None:
            on_gpu = torch.device(kwargs["device"]).type == "cuda"
            kwargs["device"] = CPU if on_gpu else kwargs["device"]
        elif on_gpu:
            _check(name, args, inputs)
        result = function(*args, **kwargs)
        if on_gpu:
            self.calls += 1
            for tensor in _tensors(result[0] if name in _PACKING else result):
                tensor.untyped_storage().on_gpu = True
        return result


def _tensors(*nested):
    return [leaf for leaf in tree_leaves(nested) if isinstance(leaf, Tensor)]


def _on_gpu(tensor):
    return tensor.layout == torch.strided and hasattr(tensor.untyped_storage(), "on_gpu")


def _check(name, args, inputs):
    if name in ("numpy", "__array__"):
        raise TypeError("a tensor on the GPU cannot become a NumPy array")
    if name in _INDEXING:  # The indices may stay on the CPU.
        inputs = _tensors(args[0], args[2:])
    has_lengths = name in _PACKED and isinstance(args[1], Tensor) and args[1].dim() == 1
    if has_lengths and _on_gpu(inputs.pop(1)):
        raise RuntimeError(f"{name}: the lengths must be on the CPU")
    if any(tensor.dim() and not _on_gpu(tensor) for tensor in inputs):
        raise RuntimeError(f"{name}: some tensors are on the GPU and some on the CPU")


def _move(name, tensor, *args, copy=False, **kwargs):
    if name != "to":
        device, dtype = torch.device(name), None
    elif args and isinstance(args[0], Tensor):
        device, dtype = CUDA if _on_gpu(args[0]) else CPU, args[0].dtype
    else:
        device, dtype, *_ = torch._C._nn._parse_to(*args, **kwargs)
    on_gpu = _on_gpu(tensor) if device is None else device.type == "cuda"
    moved = tensor.to(CPU if on_gpu else device, dtype, copy=copy or on_gpu != _on_gpu(tensor))
    if on_gpu:
        moved.untyped_storage().on_gpu = True
    return moved


@contextmanager
def simulated_gpu():
    properties, autocast = SimpleNamespace(total_memory=8 << 30), torch.autocast
    with pytest.MonkeyPatch.context() as patch, SimulatedGpu() as device:
        patch.setattr(torch.backends.cudnn, "is_acceptable", lambda _: False)
        patch.setattr(torch.cuda, "is_available", lambda: True)
        patch.setattr(torch.cuda, "device_count", lambda: 1)
        patch.setattr(torch.cuda, "set_device", lambda _: None)
        patch.setattr(hardware, "gpu_fault", hardware.gpu_fault.__wrapped__)
        patch.setattr(torch.cuda, "is_bf16_supported", lambda **_: True)
        patch.setattr(torch.cuda, "get_device_properties", lambda _: properties)
        patch.setattr(torch, "autocast", lambda device_type, *rest, **named: autocast("cpu", *rest, **named))
        yield
    assert device.calls, "nothing ran on the GPU"


def a_gpu():
    """A context with a GPU: the real one where the machine has one."""
    return nullcontext() if torch.cuda.is_available() else simulated_gpu()
