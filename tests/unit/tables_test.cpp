#include <gtest/gtest.h>

#include "doctor/advise/build_table.h"
#include "doctor/explain/grammar.h"
#include "doctor/explain/manual.h"
#include "model/architecture_table.h"
#include "model/cuda_table.h"
#include "model/finding.h"
#include "model/framework_table.h"
#include "model/gpu_table.h"
#include "model/library_table.h"
#include "model/toolkit_library_table.h"
#include "system/system.h"

namespace gpustack {
namespace {

template <typename Rows>
void expect_sources(const Rows& table) {
  const std::string page = System::host().read_text(SOURCE_DIR "/docs/sources.md");
  for (const auto& row : table) {
    for (const std::string& id : split(row.source, " "))
      EXPECT_TRUE(contains(page, "`" + id + "` |") || contains(page, "`" + id + "`, `")) << id;
  }
}

TEST(Tables, EveryRowNamesASourceInTheManual) {
  expect_sources(architecture_table());
  expect_sources(cuda_table());
  for (const LibraryKind& kind : library_kinds()) expect_sources(kind.releases);
  expect_sources(framework_table());
  expect_sources(build_table());
  expect_sources(extension_table());
  expect_sources(grammars().patterns);
}

TEST(Tables, EachFileOfDataHasWholeRowsWithSources) {
  struct Row {
    std::string source;
  };
  const Strings files = System::host().entries_starting(SOURCE_DIR "/data", "");
  EXPECT_FALSE(files.empty());
  for (const std::string& file : files) {
    if (!ends_with(file, ".txt")) continue;
    Strings headings;
    std::vector<Row> rows;
    for (const std::string& line : split_list(System::host().read_text(file), "\n")) {
      if (line[0] == '#' && contains(line, "| sources")) headings = cells_of(line);
      if (line[0] == '#') continue;
      const Strings cells = cells_of(line);
      ASSERT_EQ(cells.size(), headings.size()) << line;
      EXPECT_FALSE(has(cells, "?")) << line;
      const auto column = std::find(headings.begin(), headings.end(), "sources") - headings.begin();
      rows.push_back({cells.begin()[column]});
    }
    expect_sources(rows);
  }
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
  for (const std::string& id : finding_names()) {
    const std::string text = replace_all(explanation_of(id), "\n", " ");
    EXPECT_TRUE(contains(text, "Cause.") && contains(text, "Fix.")) << id;
    EXPECT_EQ(contains(text, "Cannot be waived"), !row_of(id_named(id).value()).can_be_waived)
        << id;
  }
}

TEST(Findings, EachHasItsOwnNameAndItsOwnWaiver) {
  const Strings names = finding_names();
  EXPECT_LE(names.size(), 64U) << "Waivers has one bit for each";
  for (size_t i = 0; i < names.size(); ++i) EXPECT_EQ(id_named(names[i]), static_cast<Id>(i));
  EXPECT_FALSE(id_named("all").has_value());
}

TEST(Libraries, EachIsFoundByItsKeyAndItsFiles) {
  EXPECT_EQ(component_kinds().size(),
            System::host().entries_starting(SOURCE_DIR "/cmake/libraries", "").size());
  EXPECT_EQ(kind_with_key("cudnn"), nullptr);
  for (const LibraryKind& kind : library_kinds()) {
    SCOPED_TRACE(kind.key);
    EXPECT_EQ(kind_with_key(kind.key), &kind);
    EXPECT_EQ(kind_of_file("lib" + kind.stem + ".so.1"), &kind);
    EXPECT_EQ(kind_of_file(kind.stem + ".dll"), &kind);
    EXPECT_TRUE(
        System::host().is_file(SOURCE_DIR "/cmake/libraries/" + lower(kind.key) + ".cmake"));
    EXPECT_TRUE(System::host().is_file(SOURCE_DIR "/cmake/modules/Find" + kind.key + ".cmake"));
  }
}

TEST(Libraries, EachHasWhatTheSearchAndTheRulesNeed) {
  for (const LibraryKind& kind : library_kinds()) {
    SCOPED_TRACE(kind.key);
    EXPECT_FALSE(kind.title.empty());
    EXPECT_TRUE(ends_with(kind.header, ".h"));
    EXPECT_TRUE(has(kind.version_headers, kind.header));
    EXPECT_EQ(kind.version_macros.size(), 3U);
    EXPECT_TRUE(kind.version_symbol.empty() || kind.version_symbol.size() == 2);
    EXPECT_EQ(kind.newest_known.parts, 2);
    EXPECT_TRUE(contains(kind.wheel_for(12), "-cu12"));
    EXPECT_FALSE(kind.layouts.wheels.empty());
    EXPECT_EQ(kind.resource.empty(), !kind.resource_from.known());
    EXPECT_EQ(kind.resource.empty(), kind.resource_purpose.empty());
    EXPECT_FALSE(kind.needs_exact_gpu && kind.releases.empty());
    EXPECT_FALSE(has(kind.runtime_stems, "") || has(kind.component_stems, ""));
  }
}

TEST(Libraries, FilesThatAreOpenedLaterNameAReleaseAndRealParts) {
  for (const LibraryKind& kind : library_kinds()) {
    SCOPED_TRACE(kind.key);
    Strings parts;
    for (const LateFiles& row : kind.parts) {
      EXPECT_TRUE(row.from.known() && !row.stems.empty());
      append(parts, row.stems);
    }
    for (const LateFiles& row : kind.opens) {
      EXPECT_TRUE(row.from.known() && !row.stems.empty());
      EXPECT_TRUE(row.opener.empty() || has(parts, row.opener)) << row.opener;
    }
    for (const std::string& part : kind.reduced_parts) EXPECT_TRUE(has(parts, part)) << part;
  }
}

void expect_ascending_capabilities(const Strings& ranges) {
  EXPECT_FALSE(ranges.empty());
  int previous = 0;
  for (const std::string& range : ranges) {
    EXPECT_LE(split(range, "-").size(), 2U) << range;
    for (const std::string& end : split_list(range, "-")) {
      const int sm = parse_int(end).value_or(0);
      EXPECT_GT(sm, previous) << range;
      EXPECT_NE(find_architecture(sm), nullptr) << range;
      previous = sm;
    }
  }
}

TEST(Libraries, EachRunOfReleasesIsWellFormed) {
  Strings levels;
  for (const CudaRelease& row : cuda_table()) levels.push_back(compatibility_level(row.cuda).str());
  for (const LibraryKind& kind : library_kinds()) {
    for (const LibraryRelease& row : kind.releases) {
      SCOPED_TRACE(kind.key + " " + row.first.str());
      EXPECT_TRUE(row.first.parts == 2 && row.last.parts == 2 && row.first.major == row.last.major);
      EXPECT_TRUE(row.first <= row.last && row.last <= kind.newest_known);
      EXPECT_FALSE(row.built_for.empty());
      for (const std::string& level : row.built_for) EXPECT_TRUE(has(levels, level)) << level;
      expect_ascending_capabilities(row.gpus);
      EXPECT_EQ(kind_with_key(row.needs) == nullptr, row.needs.empty());
      EXPECT_EQ(row.needs_major == 0, row.needs.empty());
    }
    EXPECT_TRUE(kind.releases.empty() || kind.releases.back().last == kind.newest_known)
        << kind.key;
  }
}

TEST(Libraries, NoReleaseHasTwoRowsForOneCuda) {
  for (const LibraryKind& kind : library_kinds()) {
    Strings seen;
    for (const LibraryRelease& row : kind.releases) {
      for (Version release = row.first; release.minor <= row.last.minor; ++release.minor) {
        for (const std::string& level : row.built_for) {
          const std::string build = release.str() + " for CUDA " + level;
          EXPECT_FALSE(has(seen, build)) << kind.key << " " << build;
          seen.push_back(build);
        }
      }
    }
  }
}

TEST(Libraries, AFilesNameSaysWhoseItIs) {
  const struct {
    const char *name, *stem, *key, *part_of;
    bool is_nvidias;
  } rows[] = {
      {"libcudnn.so", "cudnn", "CUDNN", "", true},
      {"libcudnn.so.9.1.0", "cudnn", "CUDNN", "", true},
      {"libcudnn-1a2b3c4d.so.9", "cudnn", "CUDNN", "", true},
      {"libcudnn-1a2b3c4d-00ff00ff.so.9", "cudnn", "CUDNN", "", true},
      {"cudnn64_9.dll", "cudnn", "CUDNN", "", true},
      {"CUDNN64_9.DLL", "CUDNN", "CUDNN", "", true},
      {"libcudnn_ops.so.9", "cudnn_ops", "", "CUDNN", true},
      {"cudnn_ops64_9.dll", "cudnn_ops", "", "CUDNN", true},
      {"libcudnn_frontend.so", "cudnn_frontend", "", "", true},
      {"libnccl.so.2", "nccl", "NCCL", "", true},
      {"nvinfer_10.dll", "nvinfer", "TensorRT", "", true},
      {"libnvinfer_lean.so.10", "nvinfer_lean", "TensorRT", "", true},
      {"nvinfer_dispatch_10.dll", "nvinfer_dispatch", "TensorRT", "", true},
      {"libnvinfer_plugin.so.10", "nvinfer_plugin", "", "", true},
      {"libnvonnxparser.so.10", "nvonnxparser", "", "", true},
      {"libcutensor.so.2", "cutensor", "CUTENSOR", "", true},
      {"libcutensorMg.so.2", "cutensorMg", "", "", true},
      {"cusparseLt_13.dll", "cusparseLt", "CUSPARSELT", "", true},
      {"libcusparse.so.12", "cusparse", "", "", true},
      {"libcudss.so.0", "cudss", "CUDSS", "", true},
      {"libnvJitLink.so.12", "nvJitLink", "", "", true},
      {"libcuda.so.1", "cuda", "", "", true},
      {"nvcuda.dll", "nvcuda", "", "", true},
      {"libnvidia-ml.so.1", "nvidia-ml", "", "", true},
      {"libcurl.so.4", "curl", "", "", false},
      {"libmy-wrappers.so", "my-wrappers", "", "", false},
      {"libtorch_cuda.so", "torch_cuda", "", "", false},
      {"libcudnn_static.a", "", "", "", false},
      {"libcudnn.something", "", "", "", false},
      {"cudnn.so", "", "", "", false},
      {"cudnn_sample", "", "", "", false},
      {"64.dll", "", "", "", false},
      {"", "", "", "", false},
  };
  for (const auto& row : rows) {
    SCOPED_TRACE(row.name);
    EXPECT_EQ(stem_of_file(row.name), row.stem);
    EXPECT_EQ(kind_of_file(row.name), kind_with_key(row.key));
    EXPECT_EQ(kind_of_part(row.name), kind_with_key(row.part_of));
    EXPECT_EQ(is_nvidia_library(row.name), row.is_nvidias);
  }
}

TEST(Tables, WindowsWheelsOfTheToolkitKeepTheirDllsByCpu) {
  EXPECT_EQ(distribution_of("cudart64_13.dll", 13, "x86_64").folder, "nvidia/cu13/bin/x86_64");
  EXPECT_EQ(distribution_of("cudart64_13.dll", 13, "aarch64").folder, "nvidia/cu13/bin/arm64");
  EXPECT_EQ(distribution_of("cudnn64_9.dll", 13, "aarch64").folder, "nvidia/cudnn/bin");
}

}  // namespace
}  // namespace gpustack
