#include "rules/flag_rules.h"

#include "model/cuda_table.h"
#include "rules/nvcc_flags.h"

namespace gpustack {

bool is_old_standard(const std::string& standard) { return has({"98", "03", "11"}, standard); }

bool is_too_old_for_cccl(const std::string& standard, const Toolkit& toolkit) {
  return toolkit.version() >= Version(13) && (is_old_standard(standard) || standard == "14");
}

std::string standard_in_flags(const std::string& flags) {
  const Strings words = words_of_flags(flags);
  std::string standard;
  for (size_t i = 1; i < words.size(); ++i) {
    if (has({"-std", "--std"}, words[i - 1])) standard = line_after(words[i], "++");
  }
  return standard;
}

void check_torchs_standard(int needed, int newest, Verdict& verdict) {
  if (newest == 0 || newest >= needed) return;
  verdict.add(
      Id::BuildSettingUnsupported,
      "PyTorch needs C++" + std::to_string(needed) +
          ", but with this CMake the C++ compiler has only C++" + std::to_string(newest),
      "in a fresh build directory, name a newer compiler with -DCMAKE_CXX_COMPILER=<program>");
}

void check_link_time_optimisation(const TargetGroup& targets, Verdict& verdict) {
  bool is_on = false;
  for (const std::string& word : words_of_flags(targets.flags)) {
    if (word == "-flto" || word == "-fno-lto") is_on = word == "-flto";
  }
  if (!is_on) return;
  verdict
      .add(Id::BuildSettingUnsupported,
           "the CUDA files of " + targets.label() +
               " are compiled with -flto, so two of them cannot be linked together",
           "add -Xcompiler=-fno-lto to its CUDA options, or keep -flto to $<COMPILE_LANGUAGE:CXX>")
      .as(Severity::Warning)
      .with("the linker says", "symbol `fatbinData' is already defined");
}

bool breaks_old_standards(const HostCompiler& host) {
  return host.libstdcxx >= 14 &&
         (host.kind != CompilerKind::Gnu || compare_known(host.version, {14, 3}) >= 0);
}

std::string doubtful_standard(const std::string& flags, const Toolkit& toolkit,
                              const HostCompiler& host) {
  const std::string standard = standard_in_flags(flags);
  const CudaRelease* release = find_cuda_release(toolkit.version());
  const bool is_doubtful =
      is_old_standard(standard)
          ? breaks_old_standards(host)
          : parse_int(standard).value_or(99) > (release == nullptr ? 20 : release->max_standard);
  return is_doubtful ? standard : "";
}

void report_standard(const TargetGroup& targets, const std::string& standard, const Trial& trial,
                     const Report& report, Verdict& verdict) {
  verdict
      .add(Id::BuildSettingUnsupported,
           "nvcc " + report.toolkit.value_or(Toolkit()).version().release().str() + " with " +
               report.host_compiler.value_or(HostCompiler()).label() + " cannot compile C++" +
               standard + ", which " + targets.label() + " asks for",
           is_old_standard(standard)
               ? "set CMAKE_CUDA_STANDARD to 14 or newer, and take any older -std out "
                 "of the CUDA flags"
               : "ask for an older standard, or use a newer toolkit")
      // A library that it links may raise an old standard, which only shows when the build is
      // generated.
      .error_if(!is_old_standard(standard))
      .with("nvcc", trial.error);
}

}  // namespace gpustack
