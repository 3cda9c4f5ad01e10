import json
from pathlib import Path

from conan import ConanFile
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout
from conan.tools.files import copy


class GpuStackConan(ConanFile):  # type: ignore[misc]
    name = "gpustack"
    description = "CMake package that finds and checks CUDA, cuDNN, NCCL and TensorRT"
    license = "BSD-3-Clause"
    topics = ("cmake", "cuda", "cudnn", "nccl", "tensorrt")
    package_type = "application"
    settings = "os", "arch", "compiler", "build_type"

    @property
    def _source_tree(self) -> Path:
        return Path(self.recipe_folder).parents[1]

    def set_version(self) -> None:
        manifest = self._source_tree / "packaging/vcpkg/gpustack/vcpkg.json"
        self.version = json.loads(manifest.read_text())["version"]

    def export_sources(self) -> None:
        folders = ["cmake", "data", "docs", "src", "packaging/cmake", "packaging/vcpkg"]
        for folder in folders:
            copy(self, "*", self._source_tree / folder, Path(self.export_sources_folder) / folder)
        for name in ["CMakeLists.txt", "LICENSE", "README.md", "CHANGELOG.md"]:
            copy(self, name, self._source_tree, self.export_sources_folder)

    def layout(self) -> None:
        cmake_layout(self)

    def package_id(self) -> None:
        # Nothing here is linked, so one build serves every compiler.
        del self.info.settings.compiler
        del self.info.settings.build_type

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables["CMAKE_UNITY_BUILD"] = True
        toolchain.cache_variables["CMAKE_INSTALL_DATADIR"] = "share"
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()
        copy(self, "LICENSE", self.source_folder, Path(self.package_folder) / "licenses")

    def package_info(self) -> None:
        # A generated config file would lack the commands and the checks.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.set_property("cmake_file_name", "GpuStack")
        self.cpp_info.builddirs = ["share/gpustack/cmake"]
        self.cpp_info.includedirs = []
        self.cpp_info.libdirs = []
