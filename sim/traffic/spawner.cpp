#include "sim/traffic/spawner.hpp"

#include <algorithm>
#include <cmath>

#include "sim/traffic/planning.hpp"

namespace everroad {
namespace {

// Traffic that flows at less than this share of its desired speed is dense.
constexpr float kDenseSpeedShare = 0.8F;
// How far in from an end vehicles are counted, how many standard deviations chance explains, and
// how strongly the rest is corrected.
constexpr float kCountedM = 1200;
constexpr float kChanceDeviations = 1;
constexpr float kCorrection = 3;
constexpr float kMostBoost = 2;
// How often the trim is reviewed, how long it takes to answer an error, and how far it may go.
constexpr float kReviewS = 10;
constexpr float kTrimS = 1200;
constexpr float kMostTrim = 3;
constexpr float kEntryM = 4;
constexpr float kChangeOfMindS = 300;
constexpr float kMostSlowing = 0.9F;

/// The lanes of one direction in a segment: the first, and the one after the last.
std::pair<LaneId, LaneId> lanes_going(const Road& road, SegmentSlot slot, Direction direction) {
  const Segment& segment = road.segment(slot);
  const LaneId middle = segment.first_lane + road.cross_section().forward;
  if (direction == Direction::kForward) return {segment.first_lane, middle};
  return {middle, segment.first_lane + segment.lane_count};
}

/// The gaps that a vehicle would have at a place, and those that it would need.
struct Fit {
  struct Gap {
    float actual_m = kFarM;
    float needed_m = 0;

    [[nodiscard]] float shortfall_m() const { return greater(needed_m - actual_m, 0); }
  };

  Fit(const Traffic& traffic, const Road& road, const VehicleSpec& spec, float own_mps,
      LanePlace place) {
    const float tick_s = traffic.rules.tick_s;
    const auto [leader, follower] =
        traffic.order.around(road, traffic.vehicles, place, spec.length_m / 2);
    const float ahead_mps = leader ? leader.speed_mps : own_mps;
    ahead = {leader.gap_m, comfortable_gap(spec.driver, own_mps, ahead_mps, tick_s)};
    const Driver driver = follower ? traffic.vehicles.driver(follower.row) : spec.driver;
    const float behind_mps = follower ? greater(follower.speed_mps, 0) : own_mps;
    behind = {follower.gap_m, comfortable_gap(driver, behind_mps, own_mps, tick_s)};
  }

  Gap ahead;
  Gap behind;
};

/// An empty lane has joined two stretches of road whose traffic could not see each other. Takes out
/// of the margins whatever would now make someone brake hard.
void clear_join(Traffic& traffic, const Road& road, LaneId lane) {
  const Vehicles& vehicles = traffic.vehicles;
  const auto unseen = [&](Row row) {
    return !road.segment_of(vehicles.lane[row]).on_path && traffic.is_expendable(row);
  };
  for (;;) {
    const auto [ahead, behind] = traffic.order.around(road, vehicles, {lane, 0}, 0);
    if (!ahead || !behind) return;
    const float needed_m =
        comfortable_gap(vehicles.driver(behind.row), greater(behind.speed_mps, 0), ahead.speed_mps,
                        traffic.rules.tick_s);
    if (ahead.gap_m + behind.gap_m >= needed_m || !(unseen(ahead.row) || unseen(behind.row))) {
      return;
    }
    traffic.remove(road, unseen(ahead.row) ? ahead.row : behind.row);
  }
}

}  // namespace

Spawner::Spawner(const Fleet& fleet, std::uint64_t seed)
    : fleet_(fleet),
      mean_vehicle_(fleet.mean()),
      vehicles_(seed, Purpose::kVehicles),
      gaps_(seed, Purpose::kGaps),
      minds_(seed, Purpose::kMinds) {}

void Spawner::set_density(Traffic& traffic, double per_lane_km) {
  density_per_m_ = static_cast<float>(per_lane_km / 1000);
  count_.reset();
  forward_trim_ = oncoming_trim_ = 1;
  const Driver& driver = mean_vehicle_.driver;
  const float desired_mps = mean_vehicle_.desired_speed_mps;
  const float gap_m = 1 / greater(density_per_m_, 1 / kFarM) - mean_vehicle_.length_m;
  flow_speed_mps_ = highest_speed(desired_mps, [&](float speed) {
    return pressure(driver, speed, gap_m, speed) <= free_acceleration(driver, speed / desired_mps);
  });
  traffic.exit_speed_mps =
      flow_speed_mps_ < kDenseSpeedShare * desired_mps ? flow_speed_mps_ : kNoLimit;
}

void Spawner::fill_road(Traffic& traffic, const Road& road) {
  for (const SegmentSlot slot : road.live()) {
    for (const Direction lanes : {Direction::kForward, Direction::kOncoming}) {
      fill_lanes(traffic, road, slot, lanes, Direction::kForward, density_per_m_);
    }
  }
}

void Spawner::fill_segment(Traffic& traffic, const Road& road, SegmentSlot slot, Direction toward) {
  const Segment& segment = road.segment(slot);
  if (segment.neighbour(toward) != kNoSegment) {
    for (int index = 0; index < segment.lane_count; ++index) {
      clear_join(traffic, road, segment.first_lane + index);
    }
  }
  for (const Direction lanes : {Direction::kForward, Direction::kOncoming}) {
    const SegmentSlot joined = road.segment(slot).neighbour(reverse(toward));
    fill_lanes(traffic, road, slot, lanes, toward,
               joined == kNoSegment ? density_per_m_
                                    : density_wanted(traffic, road, joined, toward, lanes));
  }
}

void Spawner::fill_lanes(Traffic& traffic, const Road& road, SegmentSlot slot, Direction lanes,
                         Direction toward, float density_per_m) {
  const bool downstream = lanes == toward;
  for (auto [lane, end] = lanes_going(road, slot, lanes); lane < end; ++lane) {
    const float length_m = road.lane(lane).length_m;
    fill(traffic, road, {{lane, downstream ? 0 : length_m}, length_m, downstream}, density_per_m);
  }
}

void Spawner::fill_entries(Traffic& traffic, const Road& road) {
  // Once a second, or sooner if the flow would by then be most of the way through a segment.
  const float tick_m = flow_speed_mps_ * traffic.rules.tick_s;
  // An end of a finite road is in sight, so there a vehicle appears within a length of it.
  const auto half_m = [&](SegmentSlot slot) { return road.segment(slot).centre.length_m() / 2; };
  const float room_m =
      road.is_finite()
          ? std::min({half_m(road.live().front()), half_m(road.live().back()), kEntryM})
          : half_m(road.live().front());
  const float ticks = std::clamp(std::floor(room_m / greater(tick_m, 1e-6F)), 1.0F,
                                 static_cast<float>(traffic.rules.ticks_per_second));
  ticks_to_entry_ = static_cast<std::uint32_t>(ticks) - 1;
  since_review_s_ += ticks * traffic.rules.tick_s;
  if (since_review_s_ >= kReviewS) {
    since_review_s_ -= kReviewS;
    trim(traffic, road, Direction::kForward, forward_trim_);
    trim(traffic, road, Direction::kOncoming, oncoming_trim_);
  }
  change_minds(traffic, ticks * traffic.rules.tick_s);

  for (const SegmentSlot slot : road.is_finite() ? road.live().first(1) : road.live()) {
    fill_entry(traffic, road, slot, Direction::kForward, tick_m * ticks);
    fill_entry(traffic, road, road.is_finite() ? road.live().back() : slot, Direction::kOncoming,
               tick_m * ticks);
  }
}

void Spawner::fill_entry(Traffic& traffic, const Road& road, SegmentSlot slot, Direction lanes,
                         float strip_m) {
  if (road.segment(slot).neighbour(reverse(lanes)) != kNoSegment) return;
  const float density_per_m = density_wanted(traffic, road, slot, reverse(lanes), lanes);
  for (auto [lane, end] = lanes_going(road, slot, lanes); lane < end; ++lane) {
    const float length_m = lesser(strip_m, road.lane(lane).length_m);
    fill(traffic, road, {{lane, length_m}, length_m, false}, density_per_m);
  }
}

void Spawner::trim(const Traffic& traffic, const Road& road, Direction lanes, float& factor) const {
  const Vehicles& vehicles = traffic.vehicles;
  float expected = 0;
  float generated = 0;
  for (const SegmentSlot slot : road.live()) {
    if (!road.segment(slot).on_path) continue;
    for (auto [lane, end] = lanes_going(road, slot, lanes); lane < end; ++lane) {
      expected += density_per_m_ * road.lane(lane).length_m;
      for (Row row = traffic.order.front(lane); row != kNoRow;
           row = traffic.order.next_behind(row)) {
        if (vehicles.is_solid(row) && !vehicles.details[row].staged) generated += 1;
      }
    }
  }
  if (expected == 0) return;
  factor =
      std::clamp(factor + (1 - generated / expected) * kReviewS / kTrimS, 1 / kMostTrim, kMostTrim);
}

void Spawner::change_minds(Traffic& traffic, float elapsed_s) {
  const Vehicles& vehicles = traffic.vehicles;
  minds_due_ += static_cast<float>(vehicles.rows()) * elapsed_s / kChangeOfMindS;
  while (minds_due_ >= 1) {
    minds_due_ -= 1;
    next_mind_ = (next_mind_ + 1) % vehicles.rows();
    const Details& details = vehicles.details[next_mind_];
    if (vehicles.status[next_mind_].role != Role::kBody || details.staged ||
        details.speed_ordered) {
      continue;
    }
    // Nobody brakes sharply on a whim.
    const float least_mps =
        kMostSlowing * lesser(vehicles.speed_mps[next_mind_], details.desired_speed_mps);
    traffic.set_desired_speed(next_mind_,
                              greater(fleet_.draw_speed(details.kind, minds_), least_mps));
  }
}

float Spawner::density_wanted(const Traffic& traffic, const Road& road, SegmentSlot slot,
                              Direction end, Direction lanes) const {
  float counted_m = 0;
  float lane_m = 0;
  std::uint32_t rows = 0;
  for (; slot != kNoSegment && counted_m < kCountedM;
       slot = road.segment(slot).neighbour(reverse(end))) {
    counted_m += road.segment(slot).centre.length_m();
    for (auto [lane, last] = lanes_going(road, slot, lanes); lane < last; ++lane) {
      lane_m += road.lane(lane).length_m;
      rows += traffic.order.count(lane);
    }
  }
  const float aim_per_m =
      density_per_m_ * (lanes == Direction::kForward ? forward_trim_ : oncoming_trim_);
  const float expected = aim_per_m * lane_m;
  if (expected == 0) return 0;

  // Only the exponential part of the spacing varies by chance.
  const Driver& driver = mean_vehicle_.driver;
  const float fixed_m =
      mean_vehicle_.length_m + driver.min_gap_m + driver.headway_s * flow_speed_mps_;
  const float by_chance = kChanceDeviations * std::sqrt(expected) * (1 - fixed_m * density_per_m_);
  const float missing = expected - static_cast<float>(rows);
  const float unexplained = missing - lesser(greater(missing, -by_chance), by_chance);
  return aim_per_m * std::clamp(1 + kCorrection * unexplained / expected, 0.0F, kMostBoost);
}

void Spawner::fill(Traffic& traffic, const Road& road, const Strip& strip, float density_per_m) {
  // Keeps rounding from failing a gap that was made to measure.
  constexpr float kAllowanceM = 0.01F;
  if (density_per_m == 0) return;
  const float mean_gap_m = lesser(1 / density_per_m, kFarM) - mean_vehicle_.length_m;
  const LaneSettings& section = road.cross_section();
  const Lane& lane = road.lane(strip.start.lane);
  const bool forward = lane.direction == Direction::kForward;
  const int rank = forward ? lane.index : section.count() - 1 - lane.index;
  const auto place_at = [&](float done_m) {
    return LanePlace{strip.start.lane, strip.start.along_m + (strip.downstream ? done_m : -done_m)};
  };

  for (float done_m = 0; done_m < strip.length_m;) {
    // A draw stands until that vehicle is placed, or short and slow ones would be favoured.
    Random after_draw = vehicles_;
    const VehicleSpec spec =
        fleet_.draw(after_draw, rank, forward ? section.forward : section.oncoming);
    const auto speed_at = [&](LanePlace place) {
      const float pace_spm = 1 / spec.desired_speed_mps;
      return std::min({spec.desired_speed_mps, flow_speed_mps_,
                       speed_for_road(traffic, road, spec.driver, pace_spm, place)});
    };

    const float speed_mps = speed_at(place_at(done_m));
    const Fit from(traffic, road, spec, speed_mps, place_at(done_m));
    const Fit::Gap& last = strip.downstream ? from.behind : from.ahead;
    done_m += last.shortfall_m() + kAllowanceM +
              static_cast<float>(
                  gaps_.exponential(greater(mean_gap_m - last.needed_m, 0), strip.length_m));
    if (done_m >= strip.length_m) return;

    const LanePlace place = place_at(done_m);
    const float final_mps = lesser(speed_mps, speed_at(place));
    const Fit fit(traffic, road, spec, final_mps, place);
    if (fit.ahead.shortfall_m() > 0 || fit.behind.shortfall_m() > 0) {
      done_m += spec.length_m;
      continue;
    }
    traffic.add(road, spec, place, final_mps);
    vehicles_ = after_draw;
  }
}

}  // namespace everroad
