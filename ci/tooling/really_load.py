"""Run by an environment's own Python: loads a framework as far as can be done with no GPU.

It asks the framework and the loader, never the doctor. Any exit status but 0 means broken.
"""

import ctypes
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from importlib import import_module
from pathlib import Path

SITE = Path(sysconfig.get_path("purelib"))


def use_cudnn(name: str) -> int:
    """These calls make cuDNN open its parts and compare their releases."""
    library = ctypes.CDLL(name)
    version = int(library.cudnnGetVersion())
    for part in ("Ops", "Cnn") if version >= 90000 else ("OpsInfer", "CnnInfer"):
        assert library[f"cudnn{part}VersionCheck"]() == 0, f"cuDNN refuses its {part} part"
    return version


def torch() -> None:
    module = import_module("torch")
    import_module("torchvision").ops.nms(module.zeros(1, 4), module.zeros(1), 0.5)
    assert module.backends.cudnn.version()
    use_cudnn("libcudnn.so.9")
    ctypes.CDLL(str(SITE / "torch/lib/libtorch_cuda_linalg.so"))


def tensorflow() -> None:
    module = import_module("tensorflow")
    assert module.test.is_built_with_cuda(), "built without CUDA"
    library = ctypes.CDLL(str(SITE / "tensorflow/libtensorflow_framework.so.2"))
    # What it calls once it sees a GPU. The absl::Status comes back in memory, and 1 is success.
    status = ctypes.c_size_t()
    library["_ZN3tsl8internal9DsoLoader22TryDlopenCUDALibrariesEv"](ctypes.byref(status))
    assert status.value == 1, "TensorFlow cannot open its libraries"
    header = SITE / "tensorflow/include/third_party/gpus/cudnn/include/cudnn_version.h"
    minor = int(re.findall(r"define CUDNN_MINOR (\d+)", header.read_text())[0])
    assert use_cudnn("libcudnn.so.9") // 100 % 100 >= minor, "old cuDNN"


def paddle() -> None:
    module = import_module("paddle")
    assert module.is_compiled_with_cuda(), "built without CUDA"
    for stem in ("cublas", "cublasLt", "curand", "cusolver", "cusparse", "cufft"):
        ctypes.CDLL(f"lib{stem}.so")
    assert use_cudnn("libcudnn.so") // 1000 == 8, "not cuDNN 8"


def stand_in_for_driver(*users: Path) -> None:
    """It has every function that those files ask of the driver, and each says "no device"."""
    listing = subprocess.run(
        ["nm", "-D", "-u", *users], capture_output=True, text=True, check=False
    )
    for soname, pattern in (("libcuda.so.1", "cu[A-Z]"), ("libnvidia-ml.so.1", "nvml")):
        names = set(re.findall(rf" ({pattern}\w+)$", listing.stdout, re.MULTILINE))
        code = "".join(f"int {name}() {{ return 100; }}\n" for name in names)
        with tempfile.TemporaryDirectory() as folder:
            file = f"{folder}/{soname}"
            options = ["-shared", "-fPIC", f"-Wl,-soname,{soname}", "-o", file]
            subprocess.run(["cc", *options, "-xc", "-"], input=code, text=True, check=True)
            ctypes.CDLL(file)


def onnxruntime() -> None:
    module = import_module("onnxruntime")
    assert "CUDAExecutionProvider" in module.get_available_providers(), "built without CUDA"
    stand_in_for_driver(SITE / "onnxruntime/capi/libonnxruntime_providers_cuda.so")
    module.preload_dlls()
    model = SITE / "onnxruntime/datasets/sigmoid.onnx"
    try:
        module.InferenceSession(model, providers=["CUDAExecutionProvider"], enable_fallback=0)
    except Exception as error:
        # Only a provider that has loaded gets as far as asking for a GPU.
        if "CUDA failure" not in str(error):
            raise
    else:
        raise AssertionError("it fell back to the CPU")
    use_cudnn("libcudnn.so.9")


def jax() -> None:
    import_module("jax")
    plugin = import_module("jax_plugins.xla_cuda13")
    plugin._load_nvidia_libraries()
    plugin._import_extensions()
    ctypes.CDLL(str(plugin._get_library_path()))
    versions = plugin.cuda_versions
    # The other version calls need a driver.
    for stem in ("cufft", "cublas", "cusparse"):
        getattr(versions, f"{stem}_get_version")()
    assert versions.cudnn_get_version() // 100 >= versions.cudnn_build_version() // 100, "old cuDNN"
    for name in ("libcudart.so.13", "libcusolver.so.12", "libcupti.so.13"):
        ctypes.CDLL(name)
    use_cudnn("libcudnn.so.9")


def cupy() -> None:
    import_module("cupy")
    nvrtc = import_module("cupy_backends.cuda.libs.nvrtc")
    program = nvrtc.createProgram("__global__ void kernel() {}", "kernel.cu", [], [])
    nvrtc.compileProgram(program, ["-arch=sm_80"])
    for stem in ("cublas", "curand", "cusolver", "cusparse"):
        getattr(import_module("cupy_backends.cuda.libs"), stem, None) or getattr(
            import_module("cupy.cuda"), stem
        )
    import_module("cupy.cuda").cufft.getVersion()


def ctranslate2() -> None:
    import_module("ctranslate2")
    ctypes.CDLL("libcublas.so.12")
    use_cudnn(str(next(SITE.glob("ctranslate2.libs/libcudnn-*"))))


if __name__ == "__main__":
    loads = (torch, tensorflow, paddle, onnxruntime, jax, cupy, ctranslate2)
    if sys.argv[1] == "import":
        if "--stand-in-driver" in sys.argv:
            stand_in_for_driver(*SITE.rglob("*.so*"))
        import_module(sys.argv[2])
    else:
        {load.__name__: load for load in loads}[sys.argv[1]]()
    os._exit(0)  # A crash in a destructor says nothing about loading.
