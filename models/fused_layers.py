"""A copy of a model, for inference only, whose linear layers use the hardware's fastest library calls."""

import copy
import os

import torch
from torch import Tensor, nn

# oneDNN keeps the code it generates for 1,024 shapes, hundreds of megabytes. We use a few at a time.
for _cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_cache, "128")


class PackedLinear(nn.Module):
    """A linear layer on oneDNN, its weight laid out once. torch's default, MKL, is half as fast on AMD."""

    def __init__(self, linear: nn.Linear, *, gelu: bool = False) -> None:
        super().__init__()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(linear.weight.detach(), 1024)
        self.bias = linear.bias
        self._activation = "gelu" if gelu else "none"

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = torch.ops.mkldnn._linear_pointwise(
            inputs, self.weight, self.bias, self._activation, [], "none"
        )
        return outputs


class LinearGelu(nn.Module):
    """A linear layer and its GELU in one cuBLAS call, which spares a GPU its largest trip to memory."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias

    def forward(self, inputs: Tensor) -> Tensor:
        outputs = torch._addmm_activation(self.bias, inputs.flatten(0, -2), self.weight.T, use_gelu=True)
        return outputs.view(*inputs.shape[:-1], -1)


def fused_copy(model: nn.Module, device: torch.device, dtype: torch.dtype) -> nn.Module:
    model = copy.deepcopy(model).to(device, dtype).requires_grad_(False)
    on_x86 = device.type == "cpu" and torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
    use_onednn = on_x86 and torch.backends.mkldnn.enabled
    # cuBLAS approximates GELU, as closely as half precision rounds it.
    use_cublas = device.type == "cuda" and dtype != torch.float32
    for parent in list(model.modules()):
        has_gelu = type(getattr(parent, "intermediate_act_fn", None)).__name__ == "GELUActivation"
        for name, child in list(parent.named_children()):
            if type(child) is not nn.Linear:
                continue
            gelu = has_gelu and name == "dense"
            if use_onednn:
                setattr(parent, name, PackedLinear(child, gelu=gelu))
            elif use_cublas and gelu:
                setattr(parent, name, LinearGelu(child))
            else:
                continue
            if gelu:
                parent.intermediate_act_fn = nn.Identity()
    return model
