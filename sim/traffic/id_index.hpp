#pragma once

#include <algorithm>
#include <vector>

#include "sim/traffic/vehicles.hpp"

namespace everroad {

/// Finds rows by vehicle id. Ids only rise, so appending keeps the list sorted. An entry whose row
/// has gone to another vehicle is passed over, and swept out once such entries are the majority.
class IdIndex {
 public:
  void add(const Vehicles& vehicles, Row row) {
    if (entries_.size() >= 2 * std::size_t{vehicles.rows()}) {
      std::erase_if(entries_, [&](const Entry& entry) { return !entry.holds(vehicles); });
    }
    entries_.push_back({vehicles.details[row].id, row});
  }

  /// kNoRow if there is no such vehicle or obstacle.
  [[nodiscard]] Row find(const Vehicles& vehicles, VehicleId id) const {
    const auto entry = std::ranges::lower_bound(entries_, id, {}, &Entry::id);
    return entry != entries_.end() && entry->id == id && entry->holds(vehicles) ? entry->row
                                                                                : kNoRow;
  }

  /// Visits the row of each vehicle and obstacle, by rising id.
  void for_each(const Vehicles& vehicles, const auto& visit) const {
    for (const Entry& entry : entries_) {
      if (entry.holds(vehicles)) visit(entry.row);
    }
  }

 private:
  struct Entry {
    VehicleId id;
    Row row;

    [[nodiscard]] bool holds(const Vehicles& vehicles) const {
      return vehicles.details[row].id == id;
    }
  };

  std::vector<Entry> entries_;
};

}  // namespace everroad
