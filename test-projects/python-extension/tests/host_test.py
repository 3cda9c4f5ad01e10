"""Needs no GPU: the module loads, with a cuDNN that serves it, and the reference is right."""

from pathlib import Path

import edges
import reference

assert edges.loaded_cudnn() // 100 >= edges.built_with_cudnn // 100, edges.loaded_cudnn()
# This call makes cuDNN open its parts.
assert edges.output_shape(reference.IMAGE, reference.WEIGHTS) == (16, 21)
assert reference.detect([[5, 1, 9], [2, 0, 3]], [[1, -2], [10, 0]]) == [23, 0]
# Both of the kernel's branches are taken.
assert 50 < reference.detect(reference.IMAGE, reference.WEIGHTS).count(0) < 16 * 21 - 50

mapped = {line.split(maxsplit=5)[-1] for line in Path("/proc/self/maps").read_text().splitlines()}
for path in sorted(mapped):
    if Path(path).name.startswith(("libcu", "libnv")):
        print("loaded", path)
