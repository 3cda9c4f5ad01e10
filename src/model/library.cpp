#include "model/library.h"

namespace gpustack {

Version Library::version() const {
  Version best = file.version;
  for (const LibraryFile& part : parts) {
    if (part.version.parts > best.parts) best = part.version;
  }
  return best;
}

Version Library::cuda() const {
  Version found = file.cuda;
  for (const LibraryFile& part : parts) {
    if (!found.known()) found = part.cuda;
  }
  return found;
}

Images Library::images() const {
  Images all = file.images;
  for (const LibraryFile& part : parts) append(all, part.images);
  return all;
}

bool Library::comes_with(const std::string& part) const {
  const Version first = kind->first_with_part(part, version().major);
  return first.known() ? version() >= first : !has(unlisted_parts, part);
}

Version Library::best_version() const {
  const Version own = version();
  const bool header_tells_more =
      own.parts < header_version.parts && compare_known(own, header_version) == 0;
  return header_tells_more ? header_version : own;
}

std::string Library::label() const { return trim(kind->title + " " + best_version().str()); }

}  // namespace gpustack
