#pragma once

#include <string>
#include <string_view>

// Paths are UTF-8 text with forward slashes. Nothing here touches the disk.
namespace gpustack {

std::string parent_path(std::string_view path);
std::string file_name(std::string_view path);
bool is_absolute(std::string_view path);
/// Whether `path` is `folder` or lies below it.
bool is_within(std::string_view path, std::string_view folder);
/// The site-packages or dist-packages directory that holds `path`; empty if none does.
std::string site_packages_around(std::string_view path);
/// Removes `.`, `x/..` and repeated or trailing slashes.
std::string normalize_path(std::string_view path);

}  // namespace gpustack
