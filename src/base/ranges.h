#pragma once

#include <algorithm>
#include <iterator>
#include <type_traits>
#include <vector>

// What C++20 has in std::ranges.
namespace gpustack {

template <typename Range, typename Test>
bool any_of(const Range& range, Test test) {
  return std::any_of(range.begin(), range.end(), test);
}

template <typename Range, typename Test>
bool all_of(const Range& range, Test test) {
  return std::all_of(range.begin(), range.end(), test);
}

/// The first element that passes; null if none does.
template <typename Range, typename Test>
auto* first_of(Range& range, Test test) {
  const auto found = std::find_if(range.begin(), range.end(), test);
  return found == range.end() ? nullptr : &*found;
}

/// The first element whose `field` has that value; null if none has.
template <typename Range, typename Field, typename Value>
auto* first_with(Range& range, Field field, const Value& value) {
  return first_of(range, [&](const auto& each) { return each.*field == value; });
}

template <typename Range, typename Test>
size_t count_if(const Range& range, Test test) {
  return static_cast<size_t>(std::count_if(range.begin(), range.end(), test));
}

template <typename Item>
bool has(const std::vector<Item>& list, const Item& item) {
  return std::find(list.begin(), list.end(), item) != list.end();
}

template <typename Item>
void append(std::vector<Item>& list, const std::vector<Item>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

template <typename Item, typename Test>
std::vector<Item> filtered(const std::vector<Item>& list, Test test) {
  std::vector<Item> kept;
  std::copy_if(list.begin(), list.end(), std::back_inserter(kept), test);
  return kept;
}

template <typename Item, typename Change>
auto mapped(const std::vector<Item>& list, Change change) {
  std::vector<std::decay_t<decltype(change(list[0]))>> changed;
  std::transform(list.begin(), list.end(), std::back_inserter(changed), change);
  return changed;
}

template <typename Item>
auto labels_of(const std::vector<Item>& list) {
  return mapped(list, [](const Item& item) { return item.label(); });
}

template <typename Range, typename Test>
void erase_if(Range& range, Test test) {
  range.erase(std::remove_if(range.begin(), range.end(), test), range.end());
}

}  // namespace gpustack
