#include "program/container_rules.h"

namespace gpustack {
namespace {

/// The images of each group of containers.
std::vector<Images> groups_of(const Images& images) {
  std::vector<Images> groups;
  for (const Image& image : images) {
    for (const size_t group : image.groups) {
      if (groups.size() <= group) groups.resize(group + 1);
      groups[group].push_back(
          {image.sm, image.suffix, image.is_ptx, image.ptx_isa, false, {}, image.is_zstd});
    }
  }
  return groups;
}

}  // namespace

Images without_groups(const Images& images, const std::function<bool(const Images&)>& test) {
  const std::vector<Images> groups = groups_of(images);
  const auto passes = mapped(groups, [&](const Images& group) { return test(group); });
  Images left;
  for (Image image : images) {
    erase_if(image.groups, [&](size_t group) -> bool { return passes[group]; });
    if (!image.groups.empty()) left.push_back(image);
  }
  return left;
}

bool is_for_one_kind_of_gpu(const Images& images) {
  // nvcc's -arch=sm_90a adds plain PTX, which lacks what the kernels were written for.
  return any_of(images, [](const Image& image) { return image.suffix != 0; }) &&
         all_of(images, [](const Image& image) { return image.suffix != 0 || image.is_ptx; });
}

std::vector<Images> parts_that_must_run(const Images& images) {
  // NVIDIA's archives and the frameworks have many lists, and pick among them.
  constexpr size_t kMostListsOfAProject = 8;
  std::vector<Images> parts = groups_of(images);
  erase_if(parts, [](const Images& part) { return part.empty(); });
  if (parts.size() <= kMostListsOfAProject && !all_of(parts, is_for_one_kind_of_gpu)) {
    erase_if(parts, is_for_one_kind_of_gpu);
    return parts;
  }
  Images whole;
  for (const Images& part : parts) append(whole, part);
  return whole.empty() ? std::vector<Images>() : std::vector<Images>{whole};
}

void check_each_container(const Images& images, const std::string& subject, const Gpu& gpu,
                          const Machine& machine, const Fix& rebuild, Verdict& verdict) {
  Images all = images;
  for (Image& image : all) image.stray = false;
  Verdict whole;
  check_coverage(all, subject, gpu, machine, rebuild, whole);
  verdict.merge(whole);
  if (whole.has_error()) return;
  for (const Images& group : parts_that_must_run(all)) {
    Verdict part;
    check_coverage(group, "a part of " + subject, gpu, machine, rebuild, part);
    if (!part.has_error()) continue;
    part.findings[0].with("so", "its kernels fail if they are launched on this GPU");
    return verdict.merge_as_possible(part);
  }
}

void check_others_code(const LoadedFile& library, const Gpu& gpu, const Machine& machine,
                       Verdict& verdict) {
  check_coverage(
      library.images, library.name, gpu, machine,
      "use a build of " + library.name + " that has code for sm_" + std::to_string(gpu.sm),
      verdict);
}

}  // namespace gpustack
