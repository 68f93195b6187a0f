import pytest
import torch

from mindsift.models.descent import Descent


def test_a_model_on_the_cpu_never_touches_the_gpu(monkeypatch):
    def touched():
        raise AssertionError("CUDA was started")

    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda **_: torch.device("cuda"))
    monkeypatch.setattr(torch.accelerator, "current_stream", touched)
    weight = torch.ones(2, requires_grad=True)
    Descent([weight], 0.1).descend([weight.sum()])
    assert weight.tolist() == pytest.approx([0.9, 0.9])
    with pytest.raises(AssertionError, match="CUDA was started"):
        torch.optim.Adam([weight]).step()
