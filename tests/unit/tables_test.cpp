#include <gtest/gtest.h>

#include "base/files.h"
#include "doctor/explain.h"
#include "model/architecture_table.h"
#include "model/cuda_table.h"
#include "model/doctor/framework_table.h"
#include "model/finding.h"
#include "model/gpu_table.h"
#include "model/library_table.h"

namespace gpustack {
namespace {

template <typename Row>
void expect_sources(Table<Row> table) {
  const std::string page = read_text(SOURCE_DIR "/docs/sources.md");
  for (const Row& row : table) {
    for (const std::string& id : split(row.source, " "))
      EXPECT_TRUE(contains(page, "| `" + id + "` |")) << id;
  }
}

TEST(Tables, EveryRowNamesASourceInTheManual) {
  expect_sources(architecture_table());
  expect_sources(cuda_table());
  expect_sources(library_table());
  expect_sources(framework_table());
}

TEST(Tables, CudaReleasesAscend) {
  const std::vector<CudaRelease> rows(cuda_table().begin(), cuda_table().end());
  for (size_t i = 1; i < rows.size(); ++i) {
    const CudaRelease& previous = rows[i - 1];
    const CudaRelease& row = rows[i];
    EXPECT_TRUE(previous.cuda < row.cuda && previous.ptx_isa <= row.ptx_isa) << row.cuda.str();
    EXPECT_LT(previous.driver_branch, row.driver_branch);
  }
}

TEST(Tables, EveryProductIsFoundByItsNameAndHasAKnownCapability) {
  for (const std::string& name : product_names()) {
    const Gpus found = find_products(name);
    EXPECT_FALSE(found.empty()) << name;
    for (const Gpu& gpu : found) EXPECT_NE(find_architecture(gpu.sm), nullptr) << name;
  }
}

TEST(Findings, EachIsExplainedWithACauseAndAFix) {
  for (const std::string& id : finding_ids()) {
    const std::string text = replace_all(explanation_of(id), "\n", " ");
    EXPECT_TRUE(contains(text, "Cause.") && contains(text, "Fix.")) << id;
    EXPECT_EQ(contains(text, "Cannot be waived"), !can_be_waived(id)) << id;
  }
}

}  // namespace
}  // namespace gpustack
