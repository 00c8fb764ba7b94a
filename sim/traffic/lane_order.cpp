#include "sim/traffic/lane_order.hpp"

namespace everroad {

void LaneOrder::fit(const Road& road, const Vehicles& vehicles) {
  ends_.resize(road.lane_pool_size());
  for (auto row = static_cast<Row>(leader.size()); row < vehicles.rows(); ++row) {
    leader.push_back(row);
    reach_m.push_back(kFarM);
    lane_end_m.push_back(kNoLimit);
    behind_.push_back(kNoRow);
  }
}

void LaneOrder::insert(const Road& road, const Vehicles& vehicles, Row row) {
  const LaneId lane = vehicles.lane[row];
  const auto [behind, ahead] = straddle(vehicles, {lane, vehicles.along_m[row]});
  lane_end_m[row] = road.lane(lane).length_m;
  behind_[row] = behind;
  ++ends_[lane].count;
  (ahead == kNoRow ? ends_[lane].front : behind_[ahead]) = row;
  if (behind == kNoRow) ends_[lane].rear = row;

  if (ahead == kNoRow) {
    link_front(road, vehicles, row);
  } else {
    link(vehicles, row, ahead, 0);
  }
  if (behind == kNoRow) {
    relink_behind(road, vehicles, lane);
  } else {
    link(vehicles, behind, row, 0);
  }
}

void LaneOrder::remove(const Road& road, const Vehicles& vehicles, Row row) {
  const LaneId lane = vehicles.lane[row];
  const Row behind = behind_[row];
  const Row ahead = ends_[lane].front == row ? kNoRow : leader[row];
  (ahead == kNoRow ? ends_[lane].front : behind_[ahead]) = behind;
  leader[row] = row;
  reach_m[row] = kFarM;
  lane_end_m[row] = kNoLimit;
  --ends_[lane].count;

  if (behind == kNoRow) {
    ends_[lane].rear = ahead;
    relink_behind(road, vehicles, lane);
  } else if (ahead == kNoRow) {
    link_front(road, vehicles, behind);
  } else {
    link(vehicles, behind, ahead, 0);
  }
}

void LaneOrder::advance(const Road& road, const Vehicles& vehicles, Row row, LaneId from) {
  const LaneId to = vehicles.lane[row];
  const Row behind = behind_[row];
  const Row ahead = ends_[to].rear;
  ends_[from].front = behind;
  if (behind == kNoRow) ends_[from].rear = kNoRow;
  (ahead == kNoRow ? ends_[to].front : behind_[ahead]) = row;
  ends_[to].rear = row;
  --ends_[from].count;
  ++ends_[to].count;
  behind_[row] = kNoRow;
  lane_end_m[row] = road.lane(to).length_m;

  if (ahead == kNoRow) {
    link_front(road, vehicles, row);
  } else {
    link(vehicles, row, ahead, 0);
  }
  if (behind == kNoRow) {
    relink_behind(road, vehicles, from);
  } else {
    link(vehicles, behind, row, lane_end_m[behind]);
  }
}

void LaneOrder::relink_behind(const Road& road, const Vehicles& vehicles, LaneId lane) {
  // A little further than sight, since the same lengths summed backward may round differently.
  const Row row = search(road, lane, &Lane::previous, &Ends::front, kSightM + 1).row;
  if (row != kNoRow) link_front(road, vehicles, row);
}

void LaneOrder::relink_through(const Road& road, const Vehicles& vehicles, LaneId lane) {
  if (front(lane) == kNoRow) {
    relink_behind(road, vehicles, lane);
  } else {
    link_front(road, vehicles, front(lane));
  }
}

void LaneOrder::link(const Vehicles& vehicles, Row behind, Row ahead, float lanes_between_m) {
  leader[behind] = ahead;
  reach_m[behind] =
      lanes_between_m - (vehicles.half_length_m[behind] + vehicles.half_length_m[ahead]);
}

void LaneOrder::link_front(const Road& road, const Vehicles& vehicles, Row row) {
  const auto [ahead, between_m] =
      search(road, vehicles.lane[row], &Lane::next, &Ends::rear, kSightM);
  if (ahead == kNoRow) {
    leader[row] = row;
    reach_m[row] = kFarM;
  } else {
    link(vehicles, row, ahead, lane_end_m[row] + between_m);
  }
}

}  // namespace everroad
