#include <random>
#include <set>

#include "doctor/matrix/matrix_file.h"
#include "doctor/matrix/plan.h"
#include "doctor/matrix/plan_formats.h"
#include "doctor/matrix/provision.h"
#include "facts.h"

namespace gpustack::facts {
namespace {

Plan plan_of(const std::string& members) {
  const MatrixFile file = read_matrix("{" + replace_all(members, "'", "\"") + "}");
  if (!file.error.empty()) throw std::invalid_argument(file.error);
  return make_plan(file.matrix);
}

/// The first combination: why it was dropped, or its settings, packages and remarks.
std::string first_cell_of(const std::string& members) {
  const Plan plan = plan_of(members);
  const Stack& stack = plan.stacks[0];
  if (stack.obstacle) return row_of(stack.obstacle->id).name + (": " + stack.obstacle->message);
  Strings words;
  for (const Detail& setting : cmake_settings(plan, plan.cells[0]))
    words.push_back(replace_all(setting.label, "GPUSTACK_REQUIRE_", "") + "=" + setting.text);
  for (const Strings& more :
       {conda_packages(stack), pip_packages(stack), stack.notes, stack.not_checked})
    words.push_back("[" + join(more, " ") + "]");
  return join(words, " ");
}

TEST(Matrix, EachRuleHasTwoSides) {
  const std::pair<const char*, const char*> rows[] = {
      {"'cuda':11.8,'compiler':'g++ 11'", "CUDA=11.8.x COMPILER=gcc-11 *NAMES=g++-11 [] [] [] []"},
      {"'cuda':11.8,'compiler':'gcc-12'", "host-compiler-unsupported: *g++ 11 or older"},
      {"'cuda':12.4,'compiler':'clang-17'", "*COMPILER=clang++-17 [*clangxx=17 gxx_linux-64=12]*"},
      {"'cuda':12.4,'compiler':'clang-16'", "*clangxx=16 gxx_linux-64=12]*"},
      {"'cuda':12.6,'compiler':'clang-16'", "*clangxx=16 gxx_linux-64=13]*"},
      {"'cuda':12.4,'compiler':'gcc-13'", "*NAMES=g++-13 [] [] [] []"},
      {"'cuda':12.4,'compiler':'gcc-12'", "*gxx_linux-64=12]*"},
      {"'cuda':12.6,'compiler':'gcc-13'", "*gxx_linux-64=13]*"},
      {"'cuda':12,'compiler':'gcc-13'", "CUDA=12.4...<13 *gxx_linux-64=13]*"},
      {"'cuda':13.0,'compiler':'gcc-6'", "*NAMES=g++-6 [] [nvidia-cuda-nvcc*"},
      {"'cuda':13.0,'compiler':'gcc-7'", "*gxx_linux-64=7]*"},
      {"'cuda':'12-4'", "CUDA=12.4.x *"},
      {"'cuda':'12.4.1-1','nccl':'2.21.5-3'", "CUDA=12.4.x NCCL=2.21.5.x *"},
      {"'cuda':12.4,'compiler':'clang-18'", "host-compiler-unsupported: *clang 17 or older"},
      {"'cuda':12.4,'compiler':'gcc-5'", "host-compiler-unsupported: *6 or newer"},
      {"'cuda':10.2,'compiler':'gcc-4.8'", "CUDA=10.2.x*"},
      {"'cuda':11.5,'compiler':'gcc-11'", "*[nvcc 11.5 takes gcc 11, but*"},
      {"'cuda':12.6,'compiler':'gcc-newest'", "CUDA=12.6.x COMPILER=gcc-13 *"},
      {"'cuda':12,'compiler':'gcc-12'", "CUDA=12.x *[cuda-version=12 cuda-nvcc=12 *] [] [] []"},
      {"'cuda':12,'compiler':'gcc-14'", "CUDA=12.8...<13 *cuda-nvcc>=12.8,<13*"},
      {"'cuda':12,'compiler':'gcc-15'", "host-compiler-unsupported: nvcc 12.9*"},
      {"'cuda':'newest'", "CUDA=13.5.x [*] [nvidia-cuda-nvcc==13.5.*"},
      {"'cuda':11.8,'standard':'c++17'", "* STANDARD=17 *CMAKE_CUDA_STANDARD=17*"},
      {"'cuda':11.8,'standard':20", "build-setting-unsupported: *is C++17"},
      {"'cuda':13,'standard':23", "CUDA=13.3...<14 *"},
      {"'cuda':12.0,'standard':20,'compiler':'gcc-10'", "CUDA=12.0.x*"},
      {"'cuda':12.0,'standard':20,'compiler':'gcc-9'", "build-setting-unsupported: *10 or newer"},
      {"'cuda':12.0,'standard':20,'compiler':'clang-10'", "build-setting-unsupported: *11 or*"},
      {"'cuda':12.9,'standard':11,'compiler':'gcc-14.2'", "CUDA=12.9.x*"},
      {"'cuda':12.9,'standard':11,'compiler':'gcc-14'", "build-setting-unsupported: *14.3*"},
      {"'cuda':13.0,'standard':11,'compiler':'gcc-14'", "CUDA=13.0.x*"},
      {"'cuda':12.9,'cudnn':9.10", "CUDA=12.9.x CUDNN=9.10.x [*cudnn=9.10]*"},
      {"'cuda':13.0,'cudnn':9.10", "cuda-version-mismatch: cuDNN 9.10 *11 and 12*"},
      {"'cuda':13.0,'cudnn':'9.19.0'", "*CUDNN=9.19.0.x *nvidia-cudnn-cu13==9.19.0.*"},
      {"'cuda':11.8,'cudnn':'none'", "CUDA=11.8.x []*"},
      {"'cuda':9.1,'cudnn':7.3", "CUDA=9.1.x*"},
      {"'cuda':9.1,'cudnn':7.5", "cuda-version-mismatch: *"},
      {"'cuda':13.0,'nccl':2.21", "cuda-version-mismatch: NCCL 2.21*"},
      {"'cuda':13.0,'nccl':'latest'", "*NCCL=2.x *nvidia-nccl-cu13==2.*"},
      {"'cuda':12.9,'cudnn':9,'gpus':['V100','H100']", "*CUDNN=9...<9.11 *GPUS=7.0,9.0 *"},
      {"'cuda':12.9,'cudnn':9,'gpus':['V100','B200']", "*CUDNN=9.7...<9.11 *"},
      {"'cuda':12.9,'cudnn':9.19,'gpus':['V100','H100']", "*GPUS=9.0 *not support V100*"},
      {"'cuda':13.0,'gpus':['V100','H100']", "*GPUS=9.0 *[CUDA 13.0 cannot build for V100*"},
      {"'cuda':11.2,'gpus':'H100'", "gpu-unsupported: *"},
      {"'cuda':11,'gpus':['K80','H100']", "CUDA=11.8...<12 *"},
      {"'cuda':12.10,'compiler':'gcc-20'", "CUDA=12.10.x *[CUDA 12.10 is newer than*"},
      {"'cuda':14,'cudnn':9,'standard':26,'gpus':'H100'", "CUDA=14.x *[CUDA 14 is newer*"},
      {"'cuda':13.9,'cudnn':8.9", "cuda-version-mismatch: *"},
      {"'cuda':13.0,'cudnn':10", "*CUDNN=10.x *[cuDNN 10 is newer*"},
      {"'cuda':13,'axes':{'build_type':'Debug','my_X':1,'os':2}", "*TYPE=Debug my_X=1 [*"},
      {"'cuda':12.9,'libraries':'cublas'", "*cuda-cudart-dev libcublas-dev] [] [] []"},
      {"'cuda':13.0,'libraries':['cuBLAS','cublasLt','nvrtc','npp','cudart']",
       "*cuda-cudart-dev libcublas-dev cuda-nvrtc-dev libnpp-dev] [* "
       "cuda-toolkit[cccl,cublas,nvrtc,npp,cudart]==13.0.*"},
      {"'cuda':11.8,'libraries':'cublas'", "CUDA=11.8.x [] [] [] []"},
      {"'cuda':11.8,'libraries':'nvjitlink'", "library-not-found: CUDA 11.8 has no nvJitLink*12.0"},
      {"'cuda':12.0,'libraries':'nvjitlink'", "*libnvjitlink-dev]*"},
      {"'cuda':11,'libraries':'cufile'", "CUDA=11.4...<12 *"},
      {"'cuda':13,'axes':{'libraries':'x'},'libraries':[]", "CUDA=13.x *"},
  };
  for (const auto& [members, expected] : rows) {
    const std::string cell = first_cell_of(members);
    EXPECT_TRUE(fits(cell, expected)) << members << " gave " << cell;
  }
}

TEST(Matrix, AMistakeHasItsPlaceAndTheNearestRightWord) {
  const std::pair<std::string, const char*> rows[] = {
      {"", "1:1: expected JSON*"},
      {"[]", "1:1: expected an object*"},
      {"{}", "1:1: *cuda*missing"},
      {"{'cuda':13,\n 'cudn':9}", "2:2: *did you mean \"cudnn\"?"},
      {"{'cuda':['newst']}", "1:10: *did you mean \"newest\"?"},
      {"{'cuda':12.7}", "*did you mean \"12.6\"?"},
      {"{'cuda':11.9}", "*did you mean \"11.8\"?"},
      {"{'cuda':'>=12.4'}", "*is a range*"},
      {"{'cuda':'12.9-12.6'}", R"(*the list ["12.6", "12.8", "12.9"])"},
      {"{'cuda':'12.8','cudnn':'8.9-9'}", "*is a range*"},
      {"{'cuda':'12.4-12.9'}", R"(*the list ["12.4", "12.5", "12.6", "12.8", "12.9"])"},
      {"{'cuda':'12.8 to 13.0'}", R"(*the list ["12.8", "12.9", "13.0"])"},
      {"{'cuda':'cu126..cu128'}", R"(*the list ["12.6", "12.8"])"},
      {"{'cuda':'12.8...<13'}", R"(*the list ["12.8", "12.9"])"},
      {"{'cuda':'12-13'}", R"(*the list ["12.0", *"13.1"*)"},
      {"{'cuda':'12.9 or newer'}", R"(*the list ["12.9", "13.0"*)"},
      {"{'cuda':12,'cudnn':'9.8-9.10'}", R"(*the list ["9.8", "9.9", "9.10"])"},
      {"{'cuda':12,'compiler':'gcc-11-13'}", R"(*the list ["gcc-11", "gcc-12", "gcc-13"])"},
      {"{'cuda':[]}", "*has no value"},
      {"{'cuda':[null]}", "*a string or a number"},
      {"{'cuda':13,'CUDA':12}", "1:12: *twice"},
      {"{'cuda':13 'nccl':2}", "1:12: expected a comma or }"},
      {"{'cuda':'13}", "*closing*"},
      {"{'cuda':13}}", "*nothing may follow*"},
      {"{'cuda':'\\ud800'}", "*Unicode*"},
      {std::string(100, '['), "*too deeply"},
      {"{'cuda':13,'compiler':'gc-12'}", "*did you mean \"gcc-12\"?"},
      {"{'cuda':13,'standard':18}", "*did you mean 17?"},
      {"{'cuda':13,'gpus':['H10O']}", "1:20: *H100*"},
      {"{'cuda':13,'axes':{'name':1}}", "*is taken*"},
      {"{'cuda':13,'axes':{'a b':1}}", "*needs a name*"},
      {"{'cuda':13,'axes':{'a':'\\n'}}", "*control character"},
      {"{'cuda':13,'exclude':[{'cdua':13}]}", "*not an axis*cuda*"},
      {"{'cuda':13,'axes':{'t':'Debug'},'exclude':{'t':'debug'}}", "*did you mean \"Debug\"?"},
      {"{'cuda':13,'librarys':[]}", "*did you mean \"libraries\"?"},
      {"{'cuda':13,'libraries':['cublass']}", "1:25: *did you mean \"cublas\"?"},
      {"{'cuda':13,'libraries':['thrust']}", "*they are cudart, cublas*"},
      {"{'cuda':13,'libraries':['cuDNN']}", "*give it as a key*"},
      {"{'cuda':13,'libraries':[{}]}", "*must be a name*"},
      {"{'cuda':13,'includes':[]}", "*did you mean \"include\"?"},
      {"{'cuda':13,'include':['12']}", "*must be an object*"},
      {"{'cuda':13,'include':{'cudnn':9}}", "*is not an axis; give it as a key*"},
      {"{'cuda':13,'include':{'cdua':12}}", "*\"include\" is not an axis*cuda*"},
      {"{'cuda':13,'include':{'cuda':12.7}}", "*did you mean \"12.6\"?"},
      {"{'cuda':13,'include':{'cuda':[11,12]}}", "*a string or a number"},
      {"{'cuda':13,'standard':[17,20],'include':{'cuda':12}}", "*needs a value of \"standard\""},
  };
  for (const auto& [text, expected] : rows) {
    const std::string error = read_matrix(replace_all(text, "'", "\"")).error;
    EXPECT_TRUE(fits(error, expected)) << text << " gave " << error;
  }
}

TEST(Matrix, AFileAsPeopleSaveItGivesTheSamePlan) {
  const std::string clean = R"({"cuda": ["13.0"], "axes": {"a": ["\u00e9"]}})";
  std::string wide = "\xFF\xFE";
  for (const char c : clean) wide += {c, '\0'};
  const std::string expected = plan_text(make_plan(read_matrix(clean).matrix), PlanFormat::Json);
  for (const std::string& text : {wide, "\xEF\xBB\xBF" + clean,
                                  std::string("// x\r\n{\"axes\": {\"a\": \"\xC3\xA9\"}, /* y */ "
                                              "\"CUDA\": [13.0, \"13.0\",],}\r\n")}) {
    const MatrixFile file = read_matrix(text);
    ASSERT_EQ(file.error, "");
    EXPECT_EQ(plan_text(make_plan(file.matrix), PlanFormat::Json), expected);
  }
}

std::string own_axes(const std::vector<size_t>& sizes) {
  Strings axes;
  for (const size_t size : sizes) {
    Strings values;
    while (values.size() < size) values.push_back(std::to_string(values.size()));
    axes.push_back("'a" + std::to_string(axes.size()) + "':[" + join(values, ",") + "]");
  }
  return "'axes':{" + join(axes, ",") + "}";
}

TEST(Matrix, LimitsHoldOnBothSides) {
  EXPECT_THROW(plan_of("'cuda':13," + own_axes({11, 9091})), std::invalid_argument);
  EXPECT_EQ(read_matrix(replace_all("{'cuda':13," + own_axes({1000, 100}) + "}", "'", "\"")).error,
            "");
  const auto is_refused = [](const std::string& axes, PlanFormat format) {
    Plan plan = plan_of("'cuda':13," + axes);
    check_limits(plan, format);
    return plan.verdict.has_error();
  };
  EXPECT_FALSE(is_refused(own_axes({256}), PlanFormat::Github));
  EXPECT_TRUE(is_refused(own_axes({257}), PlanFormat::Github));
  EXPECT_FALSE(is_refused(own_axes({200}), PlanFormat::Gitlab));
  EXPECT_TRUE(is_refused(own_axes({201}), PlanFormat::Gitlab));
  EXPECT_TRUE(is_refused("'axes':{'a':'" + std::string(150, 'x') + "'}", PlanFormat::Gitlab));
}

TEST(Matrix, WhatIsLeftInNoCellIsNamed) {
  expect(plan_of("'cuda':13,'gpus':['V100','H100']").verdict,
         "warning matrix-value-unused: *V100*");
  expect(plan_of("'cuda':[12,13],'exclude':{'cuda':12}").verdict,
         "warning matrix-value-unused: *12*");
  expect(plan_of("'cuda':13,'exclude':{'cuda':13}").verdict, "error matrix-unusable: *");
  expect(plan_of("'cuda':[12,13],'gpus':['V100','H100']").verdict, "");
}

TEST(Matrix, ACellWithNoCondaListSaysWhy) {
  for (const PlanFormat format : {PlanFormat::Json, PlanFormat::Table}) {
    EXPECT_TRUE(contains(plan_text(plan_of("'cuda':12.4,'compiler':'gcc-13'"), format),
                         "conda-forge's nvcc 12.4 installs only beside gcc 12 or older"));
    EXPECT_FALSE(
        contains(plan_text(plan_of("'cuda':12.4,'compiler':'gcc-12'"), format), "conda-forge"));
  }
}

std::string cell_names(const Plan& plan) {
  return join(mapped(plan.cells, [](const Cell& cell) { return cell.name; }), " ");
}

TEST(Matrix, AnIncludedCellIsAddedOnceAndJudged) {
  const std::string base = "'cuda':[12.9,13.0],'compiler':'gcc-14',";
  const Plan plan = plan_of(base +
                            "'include':[{'cuda':11.8,'compiler':'gcc-11'},{'cuda':'13.0'},"
                            "{'cuda':11.8,'compiler':'g++ 11'}]");
  EXPECT_EQ(cell_names(plan), "cuda12.9-gcc14 cuda13.0-gcc14 cuda11.8-gcc11");
  expect(plan.verdict, "");
  const Plan broken = plan_of(base + "'include':{'cuda':11.8}");
  EXPECT_EQ(cell_names(broken), "cuda12.9-gcc14 cuda13.0-gcc14");
  ASSERT_EQ(broken.dropped.size(), 1U);
  EXPECT_EQ(broken.stacks[broken.dropped[0].stack].obstacle->id, Id::HostCompilerUnsupported);
  expect(broken.verdict, "warning matrix-value-unused: the cell cuda11.8-gcc14 in*");
  EXPECT_EQ(cell_names(plan_of(base + "'exclude':{'compiler':'gcc-14'},'include':{'cuda':13.0}")),
            "cuda13.0-gcc14");
}

TEST(Matrix, PairsKeepsEachIncludedCell) {
  Plan plan = plan_of("'cuda':13," + own_axes({2, 2, 2}) +
                      ",'include':[{'a0':0,'a1':0,'a2':0},{'a0':0,'a1':0,'a2':1},"
                      "{'cuda':12,'a0':7,'a1':0,'a2':0}]");
  keep_pairs(plan);
  EXPECT_EQ(count_if(plan.cells, [](const Cell& cell) { return cell.is_included; }), 3U);
  EXPECT_LT(plan.cells.size(), plan.possible);
}

TEST(Matrix, NamesDiffer) {
  std::set<std::string> names;
  for (const Cell& cell : plan_of("'cuda':13,'axes':{'a':['x y','x/y','X_y','x_y-2']}").cells)
    names.insert(lower(cell.name));
  EXPECT_EQ(names.size(), 4U);
}

std::set<std::vector<size_t>> pairs_in(const Plan& plan) {
  std::set<std::vector<size_t>> pairs;
  for (const Cell& cell : plan.cells) {
    for (size_t a = 0; a < cell.values.size(); ++a) {
      for (size_t b = a; b < cell.values.size(); ++b)
        pairs.insert({a, cell.values[a], b, cell.values[b]});
    }
  }
  return pairs;
}

TEST(Matrix, PairsKeepsEveryPossiblePair) {
  std::mt19937 random(21);
  for (int round = 0; round < 20; ++round) {
    std::vector<size_t> sizes(1 + random() % 3);
    for (size_t& size : sizes) size = 1 + random() % 4;
    Plan plan = plan_of(
        "'cuda':[11.8,12.4,13.0],'compiler':['gcc-11','gcc-13','gcc-15'],'cudnn':[8.9,9],"
        "'exclude':{'cuda':12.4,'a0':0}," +
        own_axes(sizes));
    const auto possible = pairs_in(plan);
    keep_pairs(plan);
    EXPECT_EQ(pairs_in(plan), possible);
    EXPECT_LE(plan.cells.size(), 24U);
  }
}

}  // namespace
}  // namespace gpustack::facts
