"""Needs a GPU: cuDNN's convolution and the kernel give what the CPU gives."""

import os
import sys

import edges
import reference

SKIPPED = 77

if reason := edges.why_no_gpu():
    must_run = os.environ.get("GPUSTACK_REQUIRE_GPU") == "1"
    verdict = "FAILED, since GPUSTACK_REQUIRE_GPU=1" if must_run else "skipped"
    print(f"{verdict}: no usable GPU ({reason})")
    sys.exit(1 if must_run else SKIPPED)

actual = edges.detect(reference.IMAGE, reference.WEIGHTS)
expected = reference.detect(reference.IMAGE, reference.WEIGHTS)
wrong = sum(not abs(a - e) < 1e-3 for a, e in zip(actual, expected, strict=True))
print(f"{'FAILED' if wrong else 'ok'}: {wrong} of {len(expected)} values differ from the CPU's")
sys.exit(1 if wrong else 0)
