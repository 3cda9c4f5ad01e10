#include "doctor/advise/release_rules.h"
#include "doctor/matrix/matrix_file.h"
#include "doctor/matrix/plan.h"
#include "facts.h"
#include "model/cuda_table.h"
#include "model/toolkit_library_table.h"
#include "rules/toolkit_rules.h"

namespace gpustack::facts {
namespace {

/// Adds one row to the table of releases, and changes nothing else.
class MadeUpCuda14 : public testing::Test {
 protected:
  void SetUp() override {
    rows.push_back(
        read_cuda_release(cells_of("14.0 | 640 | 640.10 | 641 | 10.0 | 75 | 9-17 | 12-24 | 1969 | "
                                   "26 | 2.50 | 1970 | FILES | cufft=13")));
  }
  void TearDown() override { rows.pop_back(); }

  std::vector<CudaRelease>& rows = const_cast<std::vector<CudaRelease>&>(cuda_table());
};

TEST_F(MadeUpCuda14, TheLibrariesThatFrameworksOpenHaveNames) {
  EXPECT_EQ(opened_name("cublasLt", {14, 0}, {}, false), "libcublasLt.so.14");
  EXPECT_EQ(opened_name("cufftw", Version(14), {}, false), "libcufftw.so.13");
  EXPECT_EQ(opened_name("cusolver", {14, 0}, {}, false), "libcusolver.so.12");
  EXPECT_EQ(opened_name("nvrtc", {14, 0}, {}, true), "nvrtc64_140_0.dll");
  EXPECT_EQ(opened_name("cufft", {13, 5}, {}, false), "libcufft.so.12");
  EXPECT_EQ(opened_name("cufft", {15, 0}, {}, false), "");
}

TEST_F(MadeUpCuda14, ItsDriverAndItsHostAreJudged) {
  EXPECT_FALSE(driver_runs(machine("", "620"), {14, 0}));
  EXPECT_EQ(advise(machine("H100", "640.10"), {}).cuda.back().str(), "14.0");
  EXPECT_EQ(cuda_of_ptx({10, 0}).str(), "14");
  HostCompiler host;
  host.kind = CompilerKind::Gnu;
  host.glibc = {2, 49};
  EXPECT_EQ(host_compiler_doubt(toolkit("14.0"), host), "");
  host.glibc = {2, 50};
  EXPECT_TRUE(contains(host_compiler_doubt(toolkit("14.0"), host), "glibc 2.50"));
}

TEST_F(MadeUpCuda14, ItIsPlannedWithLibrariesWhoseRowsDoNotKnowIt) {
  const Plan plan = make_plan(
      read_matrix(R"({"cuda": "14.0", "compiler": ["gcc-8", "gcc-17"], "cudnn": "9"})").matrix);
  ASSERT_EQ(plan.cells.size(), 1U);
  const Stack& stack = plan.stacks[plan.cells[0].stack];
  EXPECT_EQ(stack.compiler.version.major, 17);
  EXPECT_EQ(stack.not_checked, Strings{"whether cuDNN is built for CUDA 14.0"});
}

}  // namespace
}  // namespace gpustack::facts
