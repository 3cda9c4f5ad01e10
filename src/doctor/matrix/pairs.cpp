#include <algorithm>

#include "doctor/matrix/plan.h"

namespace gpustack {
namespace {

/// Counts, for each pair of values, the chosen cells that have it.
class PairCounts {
 public:
  explicit PairCounts(const Matrix& matrix) {
    size_t total = 0;
    for (size_t a = 0; a < matrix.axes.size(); ++a) {
      // An axis is paired with itself too, so that each value counts where there is only one axis.
      for (size_t b = a; b < matrix.axes.size(); ++b) {
        const size_t height = matrix.axes[a].multiplied;
        const size_t width = a == b ? 0 : matrix.axes[b].multiplied;
        tables_.push_back({a, b, height, width, total});
        total += height * std::max<size_t>(width, 1);
      }
    }
    counts_.resize(total);
  }

  [[nodiscard]] size_t pairs_in_a_cell() const { return tables_.size(); }

  /// How many of the cell's pairs have that count.
  [[nodiscard]] size_t pairs_with(int count, const Cell& cell) const {
    size_t pairs = 0;
    for (const AxisPair& table : tables_) pairs += counts_[table.place_of(cell)] == count ? 1U : 0U;
    return pairs;
  }

  void add(const Cell& cell, int change) {
    for (const AxisPair& table : tables_) {
      if (table.holds(cell)) counts_[table.place_of(cell)] += change;
    }
  }

 private:
  struct AxisPair {
    size_t a;
    size_t b;
    size_t height;
    size_t width;
    size_t start;

    /// A value that only "include" has needs no pairs.
    [[nodiscard]] bool holds(const Cell& cell) const {
      return cell.values[a] < height && (a == b || cell.values[b] < width);
    }

    [[nodiscard]] size_t place_of(const Cell& cell) const {
      return start + cell.values[a] * width + cell.values[b];
    }
  };

  std::vector<AxisPair> tables_;
  std::vector<int> counts_;
};

}  // namespace

void keep_pairs(Plan& plan) {
  // Greedy: it always takes the first cell that has the most new pairs. That number only falls, so
  // a cell is counted again only when its last count is the highest.
  PairCounts counts(plan.matrix);
  std::vector<size_t> gains(plan.cells.size(), counts.pairs_in_a_cell());
  std::vector<size_t> chosen;
  for (size_t i = 0; i < gains.size(); ++i) {
    if (!plan.cells[i].is_included) continue;
    counts.add(plan.cells[i], 1);
    chosen.push_back(i);
    gains[i] = 0;
  }
  for (size_t most = counts.pairs_in_a_cell(); most > 0; --most) {
    for (size_t i = 0; i < gains.size(); ++i) {
      if (gains[i] == most) gains[i] = counts.pairs_with(0, plan.cells[i]);
      if (gains[i] != most) continue;
      counts.add(plan.cells[i], 1);
      chosen.push_back(i);
    }
  }
  std::sort(chosen.begin(), chosen.end());
  std::vector<Cell> cells;
  for (const size_t i : chosen) {
    if (plan.cells[i].is_included || counts.pairs_with(1, plan.cells[i]) > 0) {
      cells.push_back(plan.cells[i]);
    } else {
      counts.add(plan.cells[i], -1);  // Later choices have made it needless.
    }
  }
  plan.cells = cells;
}

}  // namespace gpustack
