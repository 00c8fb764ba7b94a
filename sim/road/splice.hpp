#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

#include "sim/road/segment.hpp"

namespace everroad {

/// New items in place of `count` old ones, from place `first` of a list on.
template <typename Item>
struct SpliceOf {
  std::size_t first = 0;
  std::size_t count = 0;
  std::vector<Item> items;
};

/// Its places are those of `Road::live()`.
using Splice = SpliceOf<SegmentShape>;

/// Applies splices that are in order, and whose places are those of before any of them, in one
/// pass. `convert` turns each of their items into one of the list's.
template <typename T>
void splice_into(std::vector<T>& list, const auto& splices, const auto& convert) {
  if (splices.empty()) return;
  const auto at = [&](std::size_t index) {
    return list.begin() + static_cast<std::ptrdiff_t>(index);
  };
  const std::size_t first = splices.front().first;
  std::size_t end = first;
  std::vector<T> fresh;
  for (const auto& splice : splices) {
    std::move(at(end), at(splice.first), std::back_inserter(fresh));
    for (const auto& item : splice.items) fresh.push_back(convert(item));
    end = splice.first + splice.count;
  }
  if (fresh.size() < end - first) {
    list.erase(at(first + fresh.size()), at(end));
  } else {
    list.insert(at(end), fresh.size() - (end - first), T{});
  }
  std::ranges::move(fresh, at(first));
}

}  // namespace everroad
