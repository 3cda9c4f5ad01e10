#include "facts.h"
#include "rules/architecture_choice.h"
#include "rules/architecture_fit.h"
#include "rules/flag_rules.h"
#include "share/nvcc_command.h"

namespace gpustack::facts {
namespace {

SharedArchitectures shared_list(const std::string& list, bool are_binding) {
  Verdict verdict;
  return {read_architectures(list, "", toolkit("13.0"), {}, verdict), are_binding};
}

TEST(Sharing, AProjectsListGivesWayIfItCannotBeBuiltOrTheGpusAreKnown) {
  const struct {
    const char *own, *chosen;
    bool are_binding;
    const char* fitted;
  } rows[] = {{"75;86", "80-real", false, "stays"},
              {"50;60;70;80", "80-real", false, "80-real"},
              {"", "80-real", false, "80-real"},
              {"native", "80-real", false, "80-real"},
              {"75;86", "80-real", true, "80-real"},
              {"80-real", "80-real", true, "stays"},
              {"90a", "80-real", true, "stays"},
              {"75;120a-real", "120-real", true, "120a-real"},
              {"75;120a-real", "120", true, "120-virtual;120a-real"},
              {"75;120a-real", "120f-real", true, "120f-real"},
              {"50", "OFF", true, "stays"}};
  for (const auto& row : rows) {
    const auto fitted = fit_architectures(
        split_list(row.own, ";"), shared_list(row.chosen, row.are_binding), toolkit("13.0"));
    EXPECT_EQ(fitted ? to_cmake(*fitted) : "stays", row.fitted) << row.own;
  }
}

TEST(Sharing, AListIsSpeltForNvccAndForPyTorch) {
  const Architectures list = shared_list("80-real;90a-real;120", true).list;
  EXPECT_EQ(join(torch_spelling(list), " "), "8.0 9.0a 12.0+PTX");
  EXPECT_EQ(join(gencode_flags(shared_list("80-real;90-virtual", true).list), " "),
            "-gencode=arch=compute_80,code=sm_80 -gencode=arch=compute_90,code=compute_90");
}

TEST(Sharing, ACommandOfNvccsKeepsAllButWhatCannotWork) {
  const NvccRules rules{shared_list("80-real", false), "g++-12"};
  const auto mended = [&](const std::string& command) {
    Strings notes;
    return join(mended_nvcc_command(split_list(command, " "), rules, toolkit("13.0"), notes), " ");
  };
  EXPECT_EQ(mended("nvcc --version"), "nvcc --version");
  EXPECT_EQ(mended("nvcc -ccbin cc -arch sm_86 -c a.cu"), "nvcc -ccbin cc -arch sm_86 -c a.cu");
  EXPECT_EQ(mended("nvcc -arch sm_50 -c a.cu"),
            "nvcc -c a.cu -gencode=arch=compute_80,code=sm_80 -ccbin g++-12");
  EXPECT_EQ(mended("nvcc -ccbin cc -ptx -arch=sm_35 a.cu"), "nvcc -ccbin cc -ptx a.cu -arch=sm_80");
}

TEST(Sharing, PyTorchsStandardMustBeKnownToTheCompiler) {
  Verdict verdict;
  check_torchs_standard(20, 20, verdict);
  check_torchs_standard(20, 0, verdict);
  expect(verdict, "");
  check_torchs_standard(20, 17, verdict);
  expect(verdict, "error build-setting-unsupported: PyTorch needs C++20");
}

}  // namespace
}  // namespace gpustack::facts
