"""A leaky ReLU as a PyTorch operator."""

import torch  # This loads the libraries that the module needs.

from ._native import is_contiguous as is_contiguous


def leaky(values: torch.Tensor, slope: float) -> torch.Tensor:
    result: torch.Tensor = torch.ops.leaky.apply(values, slope)
    return result
