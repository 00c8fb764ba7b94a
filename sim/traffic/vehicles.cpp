#include "sim/traffic/vehicles.hpp"

namespace everroad {

void Vehicles::reserve(std::size_t rows) {
  columns(*this, [&](const char* /*name*/, auto& column) { column.reserve(rows); });
}

Row Vehicles::claim() {
  if (unused_.empty()) {
    const Row old_rows = rows();
    const Row new_rows = old_rows + kRowsPerBlock;
    columns(*this, [&](const char* /*name*/, auto& column) { column.resize(new_rows); });
    unused_.reserve(lane.capacity());
    for (Row row = new_rows; row-- > old_rows;) unused_.push_back(row);
  }
  const Row row = unused_.back();
  unused_.pop_back();
  return row;
}

void Vehicles::release(Row row) {
  columns(*this, [&](const char* /*name*/, auto& column) { column[row] = {}; });
  unused_.push_back(row);
}

void Vehicles::set_driver(Row row, const Driver& driver) {
  driver_acceleration_mps2[row] = driver.acceleration_mps2;
  driver_braking_mps2[row] = driver.braking_mps2;
  driver_headway_s[row] = driver.headway_s;
  driver_min_gap_m[row] = driver.min_gap_m;
  driver_closing_s2pm[row] = driver.closing_s2pm;
}

}  // namespace everroad
