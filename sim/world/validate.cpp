// Each setting's own range stands beside it. These are the checks between settings.

#include "sim/world/validate.hpp"

#include <algorithm>
#include <cmath>

#include "sim/highway/treadmill.hpp"
#include "sim/math/check_ranges.hpp"
#include "sim/math/elementary.hpp"
#include "sim/world/room.hpp"
#include "sim/world/vehicle_classes.hpp"

namespace everroad {
namespace {

void check_lanes(const Scenario& scenario) {
  const LaneSettings& lanes = scenario.lanes;
  if (lanes.median_m > 0 && lanes.oncoming == 0) {
    refuse("lanes.median_m", lanes.median_m, "must be 0 on a road with no oncoming lanes");
  }
  const auto check_fit = [&](const char* name, const std::string& whom) {
    const double least_m = build_of(scenario, name).width_m + kLeastClearanceM;
    if (lanes.width_m >= least_m) return;
    refuse("lanes.width_m", lanes.width_m, "must be at least " + to_text(least_m) + " for " + whom);
  };
  check_fit("car", "cars to fit");
  if (scenario.traffic.trucks() > 0)
    check_fit("truck", "trucks to fit, unless traffic.truck_share is 0");
}

void check_class_names(const Scenario& scenario) {
  const std::vector<VehicleClass>& classes = scenario.vehicle_classes;
  for (std::size_t i = 0; i < classes.size(); ++i) {
    const std::string table = element_key("vehicle_classes", i);
    const std::size_t first =
        std::ranges::find(classes, classes[i].name, &VehicleClass::name) - classes.begin();
    if (first != i) {
      throw InvalidInput(table + ".name is that of " + element_key("vehicle_classes", first) +
                         ": each class needs its own");
    }
    if (classes[i].name != "car" || !classes[i].length_m) continue;
    const double driver_m = scenario.traffic.driver.length_m;
    check_range(table + ".length_m", *classes[i].length_m, kCarLengthRange);
    if (driver_m != DriverSettings{}.length_m && driver_m != *classes[i].length_m) {
      refuse(
          table + ".length_m", *classes[i].length_m,
          "must be left out or the same as traffic.driver.length_m, which is " + to_text(driver_m));
    }
  }
}

void check_traffic(const Scenario& scenario) {
  const TrafficSettings& traffic = scenario.traffic;
  if (!traffic.count) {
    check_density("traffic.density_per_lane_km", traffic.density(), scenario);
  } else if (traffic.density_per_lane_km) {
    refuse("traffic.count", *traffic.count, "give either this or traffic.density_per_lane_km");
  } else if (!scenario.has_finite_road()) {
    refuse("traffic.count", *traffic.count,
           "needs a finite road such as [ring] or [spline]; on the highway, set "
           "traffic.density_per_lane_km");
  }
}

void check_curves(const std::string& table, Range curve_deg, double most_deg,
                  const HighwaySettings& highway) {
  if (curve_deg.min > 0 && HighwayShape::room_to_bend(highway) < 1) {
    refuse(
        table + ".min_curve_deg", curve_deg.min,
        "must be 0, since highway.straighten_within_m = " + to_text(highway.straighten_within_m) +
            " leaves no whole segment between origin shifts in which to bend");
  }
  if (curve_deg.min > curve_deg.max) {
    refuse(table + ".min_curve_deg", curve_deg.min,
           "must be at most max_curve_deg, which is " + to_text(curve_deg.max));
  }
  if (curve_deg.max > most_deg) {
    refuse(table + ".max_curve_deg", curve_deg.max,
           "must be at most " + rounded_down(most_deg) +
               ", or bends would be too tight for these lanes and vehicles; a larger "
               "highway.segment_length_m or a smaller highway.straighten_within_m allows more");
  }
}

void check_highway(const Scenario& scenario) {
  const HighwaySettings highway = highway_of(scenario);
  const double most_recycle_m = (highway.pool_size - 2) * highway.segment_length_m;
  if (highway.recycle_distance_m > most_recycle_m) {
    refuse("highway.recycle_distance_m", highway.recycle_distance_m,
           "must be at most " + to_text(most_recycle_m) +
               ", which is (pool_size - 2) * segment_length_m, or no road would be left ahead");
  }
  if (live_segments(scenario) > kMaxSegments) {
    refuse("highway.pool_size", highway.pool_size,
           "with its margins, for all players, makes " + to_text(live_segments(scenario)) +
               " segments, and a world holds at most " + to_text(kMaxSegments));
  }
  const double most_deg =
      HighwayShape::most_curve_deg(highway, least_radius_m(scenario, largest_vehicle(scenario)));
  check_curves("highway", {highway.min_curve_deg, highway.max_curve_deg},
               highway.styles.empty() ? most_deg : kCurveRange.max, highway);
  for (std::size_t i = 0; i < highway.styles.size(); ++i) {
    const std::string table = element_key("highway.styles", i);
    check_curves(table, curve_range(highway, highway.styles[i]), most_deg, highway);
    for (std::size_t earlier = 0; earlier < i; ++earlier) {
      if (highway.styles[earlier].name != highway.styles[i].name) continue;
      throw InvalidInput(table + ".name is that of " + element_key("highway.styles", earlier) +
                         ": each style needs its own");
    }
  }
}

void check_ring(const Scenario& scenario) {
  const double least_m =
      std::ceil(2 * math::kPi * least_radius_m(scenario, largest_vehicle(scenario)));
  if (scenario.ring->length_m < least_m) {
    refuse("ring.length_m", scenario.ring->length_m,
           "must be at least " + to_text(least_m) +
               ", or the bend would be too tight for these lanes and vehicles");
  }
}

void check_road(const Scenario& scenario) {
  const std::string first = scenario.highway ? "[highway]" : "[ring]";
  if (scenario.highway.has_value() + scenario.ring.has_value() + scenario.spline.has_value() > 1) {
    throw InvalidInput(first + " and " + (scenario.spline ? "[spline]" : "[ring]") +
                       ": a scenario has at most one road");
  }
  if (scenario.spline) {
    check_edge("spline.edge", scenario.spline->edge);
  } else {
    scenario.ring ? check_ring(scenario) : check_highway(scenario);
  }
}

void check_race(const RaceSettings& race, const Scenario& scenario) {
  check_place("race.start_m", race.start_m, scenario);
  if (race.min_players > race.max_players) {
    refuse("race.min_players", race.min_players,
           "must be at most race.max_players, which is " + to_text(race.max_players));
  }
  const auto listed =
      static_cast<double>(std::ranges::count(scenario.players, false, &PlayerSettings::pace_car));
  if (listed > race.max_players) {
    refuse("race.max_players", race.max_players,
           "must be at least the number of players listed, " + to_text(listed));
  }
  if (!scenario.ring) return;
  const double slots =
      (std::floor(scenario.ring->length_m / grid_row_m(scenario)) - 2) * scenario.lanes.forward;
  if (race.max_players > slots) {
    refuse("race.max_players", race.max_players,
           "must be at most " + to_text(std::max(slots, 0.0)) +
               ", or the grid would go right round the ring");
  }
}

}  // namespace

void validate(const Scenario& scenario) {
  check_ranges("", scenario);
  if (scenario.frame_rate() > scenario.tick_rate_hz) {
    refuse("frame_rate_hz", scenario.frame_rate(),
           "must be at most tick_rate_hz, which is " + to_text(scenario.tick_rate_hz));
  }
  check_class_names(scenario);
  check_lanes(scenario);
  check_road(scenario);
  check_traffic(scenario);

  for (std::size_t i = 0; i < scenario.vehicle_classes.size(); ++i) {
    // Trucks need fit only if there are any.
    const std::string& name = scenario.vehicle_classes[i].name;
    if (name != "truck") check_class(element_key("vehicle_classes", i), name, scenario);
  }
  if (scenario.race) check_race(*scenario.race, scenario);
  validate_cast(scenario);
}

}  // namespace everroad
