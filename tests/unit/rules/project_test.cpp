#include "doctor/python/project_rules.h"
#include "doctor/python/remedies.h"
#include "facts.h"
#include "rules/fixes.h"

namespace gpustack::facts {
namespace {

constexpr const char* kPyproject = R"([project]
name = "My_App"
description = "torch"
dependencies = [
  # "numpy",
  "onnxruntime-gpu[cuda]==1.22.0", "torch>=2.6 ; sys_platform == 'linux'",
  'Faster_Whisper',
]
[project.optional-dependencies]
cpu = ["onnxruntime"]
[dependency-groups]
dev = [
  "cupy-cuda12x",
]
[tool.other]
dependencies = ["jax"]
[tool.pixi.dependencies]
python = "3.12.*"
)";

constexpr const char* kPixiToml = R"([dependencies]
"llama.cpp" = { version = "*", build = "cuda12*" }
channels = [
  "conda-forge",
]
[feature.gpu.target.linux-64.dependencies]
pytorch = "*"
[feature.gpu.pypi-dependencies]
ONNXRuntime = "*"
onnxruntime-gpu = "*"
[feature.other.system-requirements]
cuda = "12"
)";

Environment project_with(Tool tool, const Project& project) {
  Environment environment;
  environment.installer = {tool, "/p/e/python", "/p/e"};
  environment.installer.project = project;
  environment.packages = {package("my-app", "1", {"onnxruntime", "torch==2.6.0"}),
                          package("torch", "2.6.0", {"nvidia-cudnn-cu12==9.1.0.70"}),
                          package("onnxruntime-gpu", "1.22.0"), package("onnxruntime", "1.22.0")};
  return environment;
}

Environment uv_project() {
  return project_with(Tool::Uv, read_manifest("/p/pyproject.toml", kPyproject, ""));
}

Environment pixi_project(const std::string& name) {
  return project_with(Tool::Conda, read_manifest("/p/pixi.toml", kPixiToml, name));
}

std::string lasting_line(const Environment& environment, const Fix& fix) {
  return replace_all(lasting(fix, environment).text(), " --manifest-path /p/pixi.toml", "");
}

Fix keep_gpu_build(const Installer& installer) {
  return in_turn({installer.uninstall({"onnxruntime", "onnxruntime-gpu"}),
                  installer.install({"onnxruntime-gpu==1.22.0"})});
}

TEST(Manifest, SaysInWhichTableEachPackageStands) {
  using Tables = std::map<std::string, Strings>;
  EXPECT_EQ(uv_project().installer.project.wheels, (Tables{{"onnxruntime-gpu", {}},
                                                           {"torch", {}},
                                                           {"faster-whisper", {}},
                                                           {"onnxruntime", {"--optional", "cpu"}},
                                                           {"cupy-cuda12x", {"--group", "dev"}}}));
  const Project in_pyproject = read_manifest("/p/pyproject.toml", kPyproject, "default");
  EXPECT_EQ(in_pyproject.wheels.at("cupy-cuda12x"), (Strings{"--feature", "dev"}));
  EXPECT_EQ(in_pyproject.conda_packages, (Tables{{"python", {}}}));
  EXPECT_EQ(pixi_project("gpu").installer.project.conda_packages.at("pytorch"),
            (Strings{"--feature", "gpu", "--platform", "linux-64"}));
  EXPECT_FALSE(pixi_project("gpu").installer.project.asks_for_cuda);
  EXPECT_TRUE(pixi_project("other").installer.project.asks_for_cuda);
  EXPECT_TRUE(read_manifest("pixi.toml", "[system-requirements]\r\nlinux='5'\r\ncuda='12'\r\n", "x")
                  .asks_for_cuda);
  EXPECT_FALSE(read_manifest("", "", "default").is_pixi());
}

TEST(LastingFix, LeavesAloneWhatNoSyncUndoes) {
  const Environment plain = project_with(Tool::Uv, {});
  EXPECT_EQ(lasting_line(plain, plain.installer.install({"x"})),
            "uv pip install --python /p/e/python x");
  const Environment uv = uv_project();
  EXPECT_EQ(lasting_line(uv, "in words"), "in words");
  for (const Fix& fix :
       {uv.installer.reinstall({"torch==2.6.0"}),
        uv.installer.reinstall({"torch==2.6.0+cu124"}, index_option("/i/cu124")),
        uv.installer.install({"x"}, {"--target", "/t"}), uv.installer.uninstall({"undeclared"})})
    EXPECT_EQ(lasting_line(uv, fix), fix.text());
}

TEST(LastingFix, UvDeclaresTheChange) {
  const Environment uv = uv_project();
  const Installer& installer = uv.installer;
  EXPECT_EQ(lasting_line(uv, installer.install({"x", "cupy-cuda12x==14"})),
            "uv add --project /p x && uv add --project /p --group dev cupy-cuda12x==14");
  EXPECT_EQ(lasting_line(uv, installer.install({"torch"})), "uv add --project /p 'torch>0'");
  EXPECT_EQ(lasting_line(uv, installer.install({"torch==2.7.0"}, index_option("/i/cu126"))),
            "uv add --project /p torch==2.7.0 --index cu126=/i/cu126");
  EXPECT_TRUE(
      starts_with(lasting_line(uv, installer.reinstall({"tv==1"}, index_option("/i/cu126"))),
                  "uv add --project /p tv==1 --index cu126=/i/cu126 && uv pip install"));
  EXPECT_EQ(lasting_line(uv, keep_gpu_build(installer)),
            "uv pip uninstall --python /p/e/python onnxruntime onnxruntime-gpu && "
            "uv remove --project /p --no-sync --optional cpu onnxruntime && "
            "uv pip install --python /p/e/python onnxruntime-gpu==1.22.0");
}

TEST(LastingFix, TheOldCudasWheelsGoBeforeTheNewOnesCome) {
  Environment uv = uv_project();
  uv.packages.push_back(package("nvidia-cudnn-cu12", "9.1.0.70"));
  const auto replace_by = [&](const std::string& torch) {
    return lasting_line(
        uv, in_turn({uv.installer.uninstall({"torch"}), uv.installer.install({torch})}));
  };
  EXPECT_EQ(replace_by("torch==2.16.0"),
            "uv pip uninstall --python /p/e/python torch nvidia-cudnn-cu12 && "
            "uv add --project /p torch==2.16.0");
  EXPECT_FALSE(contains(replace_by("torch==2.6.0"), "nvidia"));
}

TEST(LastingFix, AnotherPackagesRequirementTakesAnOverride) {
  Environment uv = uv_project();
  EXPECT_EQ(lasting_line(uv, uv.installer.install({"nvidia-cudnn-cu12==9.3"})),
            "in /p/pyproject.toml, write override-dependencies = [\"nvidia-cudnn-cu12==9.3\"] "
            "under [tool.uv], since torch requires nvidia-cudnn-cu12==9.1.0.70; then run "
            "uv add --project /p nvidia-cudnn-cu12==9.3");
  EXPECT_FALSE(
      contains(lasting_line(uv, uv.installer.install({"nvidia-cudnn-cu12==9.*"})), "write"));
  EXPECT_FALSE(contains(
      lasting_line(uv, uv.installer.install({"nvidia-cudnn-cu12==9.3", "torch>2.6"})), "write"));
  uv.packages.push_back(package("whisper", "1", {"onnxruntime"}));
  EXPECT_TRUE(contains(lasting_line(uv, keep_gpu_build(uv.installer)),
                       "[\"onnxruntime; sys_platform == 'never'\"]"));
  Environment pixi = pixi_project("gpu");
  pixi.packages = uv.packages;
  pixi.installer.project.name = "my-app";
  EXPECT_TRUE(contains(lasting_line(pixi, keep_gpu_build(pixi.installer)),
                       "onnxruntime = { version = \"*\", env-markers = \"sys_platform == 'never'\" "
                       "} under [pypi-options.dependency-overrides], since whisper"));
}

TEST(LastingFix, PixiHasNoPip) {
  Environment pixi = pixi_project("gpu");
  pixi.packages.erase(pixi.packages.begin());
  const Installer& installer = pixi.installer;
  EXPECT_EQ(lasting_line(pixi, in_turn({installer.install({"x"}), make_link("/l", "t")})),
            "pixi add --pypi --feature gpu x && pixi install --environment gpu && ln -s t /l");
  EXPECT_EQ(lasting_line(pixi, keep_gpu_build(installer)),
            "pixi remove --pypi --feature gpu onnxruntime && pixi install --environment gpu && "
            "pixi reinstall --environment gpu onnxruntime-gpu");
  EXPECT_EQ(lasting_line(pixi, installer.install({"torch==2.7"}, index_option("/i"))),
            "in /p/pixi.toml, write torch = { version = \"==2.7\", index = \"/i\" } under "
            "[pypi-dependencies]; then run pixi install --environment gpu");
  EXPECT_EQ(lasting_line(pixi, installer.install({"x"}, {"--target", "/t"})),
            "pixi exec uv pip install --python /p/e/python x --target /t");
  const Environment first = pixi_project("default");
  EXPECT_EQ(lasting_line(first, first.installer.with_conda("update", {"libstdcxx"})),
            "pixi update libstdcxx && pixi install");
  EXPECT_EQ(lasting_line(first, first.installer.reinstall({"x==1"})), "pixi reinstall x");
}

TEST(LastingFix, CondasPackageGoesByCondasName) {
  Environment pixi = pixi_project("gpu");
  pixi.conda_packages = {{"pytorch", "2.6.0", {"torch"}, {"/p/e/lib/libc10.so"}, {}},
                         {"libcublas", "12.9", {}, {}, {"/p/e/lib/libcublas.so.12.9"}}};
  pixi.packages[1].binaries = {"/p/e/torch/_C.so"};
  const Machine target = machine("A100", "550");
  const Remedies remedies(pixi, target);
  for (const Fix& fix :
       {remedies.restore("/p/e/torch/_C.so"), remedies.restore("/p/e/lib/libc10.so"),
        pixi.installer.reinstall({"torch==2.6.0"})})
    EXPECT_EQ(lasting_line(pixi, fix), "pixi reinstall --environment gpu pytorch");
  EXPECT_EQ(lasting_line(pixi, remedies.restore("libcublas.so.12")),
            "pixi reinstall --environment gpu libcublas");
  EXPECT_TRUE(starts_with(lasting_line(pixi, pixi.installer.uninstall({"torch"})),
                          "pixi remove --feature gpu --platform linux-64 pytorch &&"));
  Workload for_cpu;
  for_cpu.package = "torch";
  for_cpu.framework = &framework_row("torch");
  EXPECT_EQ(lasting_line(pixi, remedies.other_build(for_cpu)),
            "pixi workspace system-requirements add cuda 12 --feature gpu && pixi add --feature "
            "gpu --platform linux-64 'pytorch=*=*cuda*' && pixi install --environment gpu");
  pixi.installer.project = {};
  EXPECT_EQ(remedies.other_build(for_cpu).text(),
            "conda install -y -p /p/e -c conda-forge 'pytorch=*=*cuda*'");
}

}  // namespace
}  // namespace gpustack::facts
