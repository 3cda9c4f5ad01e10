#pragma once

#include <cstddef>

namespace gpustack {

/// A view of a constant table. The `source` ids in the rows resolve in docs/sources.md.
template <typename Row>
class Table {
 public:
  template <size_t Count>
  constexpr explicit Table(const Row (&rows)[Count]) : first_(rows), end_(rows + Count) {}

  [[nodiscard]] const Row* begin() const { return first_; }
  [[nodiscard]] const Row* end() const { return end_; }
  [[nodiscard]] const Row& back() const { return *(end_ - 1); }

 private:
  const Row* first_;
  const Row* end_;
};

}  // namespace gpustack
