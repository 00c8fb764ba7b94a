#include "server/export/trace.hpp"

#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

#include <fmt/compile.h>

namespace everroad::output {
namespace {

std::string_view name_of(VehicleKind kind) {
  if (kind == VehicleKind::kPlayer) return "player";
  return kind == VehicleKind::kTruck ? "truck" : "car";
}

// To a hundredth of a millimetre. As two integers, which fmt prints much faster than "{:.5f}".
void write_coordinate(double metres, fmt::appender out) {
  constexpr std::int64_t kStepsPerMetre = 100'000;
  const std::int64_t steps = std::llround(metres * kStepsPerMetre);
  fmt::format_to(out, FMT_COMPILE("{}{}.{:05},"), steps < 0 ? "-" : "",
                 std::abs(steps) / kStepsPerMetre, std::abs(steps) % kStepsPerMetre);
}

void write_lane(std::optional<int> lane, fmt::appender out) {
  if (lane) fmt::format_to(out, FMT_COMPILE("{}"), *lane);
  *out = ',';
}

}  // namespace

void write_trace_header(OutputFile& file) {
  fmt::format_to(file.line(),
                 "tick,id,kind,x,y,z,heading,speed,acceleration,length,width,"
                 "lane,change_lane,change_progress");
  file.end_line();
}

void write_trace_rows(const World& world, OutputFile& file) {
  for (const VehicleState& vehicle : world.vehicles()) {
    if (vehicle.kind == VehicleKind::kObstacle) continue;
    const fmt::appender out = file.line();
    fmt::format_to(out, FMT_COMPILE("{},{},{},"), world.tick(), vehicle.id, name_of(vehicle.kind));
    write_coordinate(vehicle.position.x, out);
    write_coordinate(vehicle.position.y, out);
    write_coordinate(vehicle.position.z, out);
    fmt::format_to(out, FMT_COMPILE("{},{},{},{},{},"), vehicle.heading, vehicle.speed_mps,
                   vehicle.acceleration_mps2, vehicle.length_m, vehicle.width_m);
    write_lane(vehicle.lane_state.lane, out);
    write_lane(vehicle.lane_state.change_lane, out);
    fmt::format_to(out, FMT_COMPILE("{}"), vehicle.lane_state.change_progress);
    file.end_line();
  }
}

}  // namespace everroad::output
