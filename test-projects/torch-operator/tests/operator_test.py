"""Compares the operator with PyTorch's own on the device that the argument names."""

import sys
from pathlib import Path

import leaky
import torch

values = torch.linspace(-4, 4, 1000, device=sys.argv[1])
torch.testing.assert_close(leaky.leaky(values, 0.25), torch.nn.functional.leaky_relu(values, 0.25))
assert leaky.is_contiguous(values) and not leaky.is_contiguous(values[::2])
maps = Path("/proc/self/maps").read_text().splitlines()
runtimes = {line.split()[-1] for line in maps if "libcudart" in line}
assert len(runtimes) == 1, runtimes
print(f"ok: 1000 values on {values.device}")
