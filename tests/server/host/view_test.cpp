#include <cmath>
#include <set>

#include "tests/server/host/reader.hpp"
#include "tests/server/host/splines.hpp"

namespace everroad::host {
namespace {

constexpr std::string_view kRing = "ring = {length_m = 10000}\ntraffic = {count = 100}";

TEST(View, TooLargeAOneIsRefused) {
  Rig rig("", v1::WORLD_MODE_PAUSED, {.view_bytes = 1000});
  const auto link = rig.watch();
  EXPECT_EQ(link->cause(), Cause::kOverLimit);
  EXPECT_TRUE(link->frames.empty());
}

/// Samples the centre line each metre, and leaves segments on the very edge undecided, and those up
/// to `spare_m` beyond it.
void expect_circle(const Reader& reader, const World& world, glm::dvec3 centre, double radius_m,
                   double spare_m = 0) {
  EXPECT_EQ(reader.view.segments.size(), reader.view.chunks.size());
  for (const SegmentSlot slot : world.road().live()) {
    const Segment& segment = world.road().segment(slot);
    double nearest_m = 1e9;
    for (int along_m = 0; along_m <= static_cast<int>(segment.centre.length_m()); ++along_m) {
      const CurveSpot spot = segment.centre.locate(static_cast<float>(along_m));
      const glm::dvec3 point = segment.anchor + glm::dvec3(segment.centre.point(spot).position);
      nearest_m = std::min(nearest_m, glm::distance(point, centre));
    }
    if (nearest_m > radius_m - 1 && nearest_m < radius_m + spare_m + 1) continue;
    EXPECT_EQ(reader.view.segments.contains(segment.id), nearest_m < radius_m) << segment.id;
  }
}

TEST(View, OnARingIsACircleRoundTheStartOrAPoint) {
  Rig rig(kRing, v1::WORLD_MODE_PAUSED);
  Reader at_start{rig.watch()};
  at_start.read();
  expect_circle(at_start, rig.world(), codec::live_segment(rig.world(), 0).anchor, 1000);

  v1::WatchRequest request;
  request.mutable_point_m()->set_x(700);
  request.set_radius_m(1500);
  Reader inside{rig.watch(request)};
  inside.read();
  expect_circle(inside, rig.world(), {700, 0, 0}, 1500);
}

TEST(View, FollowsAVehicleRoundARingUntilItIsRemoved) {
  Rig rig(kRing, v1::WORLD_MODE_LOCK_STEP);
  v1::WatchRequest request;
  request.set_vehicle(7);
  request.set_radius_m(600);
  Reader reader{rig.watch(request)};
  for (int i = 0; i < 25; ++i) {
    rig.step(1200);
    reader.read();
    expect_circle(reader, rig.world(), rig.world().vehicle(7).position, 600);
  }
  rig.apply(RemoveVehicle{.vehicle = 7});
  EXPECT_EQ(reader.link->cause(), Cause::kNotFound);
}

TEST(View, OnASplineHoldsWhatIsNearInSpaceAndNeverFlickers) {
  // The way back is 60 m from the way out, and up to 8 km further along the road.
  Rig rig(hairpin(4000, 60) + "players = [{autopilot = true, start_m = 100}]",
          v1::WORLD_MODE_LOCK_STEP);
  const VehicleId car = rig.world().foci().at(0).vehicle;
  v1::WatchRequest request;
  request.set_radius_m(320);
  Reader reader{rig.watch(request)};
  std::set<SegmentId> entered;
  for (int i = 0; i < 40; ++i) {
    rig.step(120);
    for (const v1::WatchResponse& frame : reader.link->read()) {
      for (const v1::Segment& one : frame.entered()) EXPECT_TRUE(entered.insert(one.id()).second);
      reader.take(frame);
    }
    expect_circle(reader, rig.world(), rig.world().vehicle(car).position, 320, 20);
  }
  EXPECT_GT(entered.size(), reader.view.segments.size() + 4);
}

TEST(View, OfAPointSeesASplineGoAndComeBack) {
  Rig rig(hairpin(2000, 60), v1::WORLD_MODE_PAUSED);
  v1::WatchRequest request;
  request.mutable_point_m()->set_z(500);
  request.set_radius_m(200);
  Reader at_point{rig.watch(request)};
  Reader at_start{rig.watch()};
  for (const double x : {5000.0, 0.0}) {
    rig.apply(edit(SetRoad{.placement = Placement{.x = x}}));
    at_point.read();
    at_start.read();
    EXPECT_EQ(at_point.view.segments.empty(), x != 0);
    expect_circle(at_point, rig.world(), {0, 0, 500}, 200);
    expect_circle(at_start, rig.world(), {x, 0, 0}, 1000);
  }
}

TEST(View, OfVeryManySegmentsHoldsTheNearest) {
  std::vector<glm::dvec2> points(900);
  for (int i = 0; i < std::ssize(points); ++i) points[i] = {i % 2 * 20, i * 20};
  Rig rig(spline_through(points) + "traffic = {count = 0}", v1::WORLD_MODE_PAUSED);
  ASSERT_GT(rig.world().road().live().size(), 2100);
  v1::WatchRequest request;
  request.set_radius_m(20'000);
  Reader reader{rig.watch(request)};
  reader.read();
  EXPECT_EQ(reader.view.segments.size(), 2000);
  const Road& road = rig.world().road();
  expect_circle(reader, rig.world(), {}, road.segment(road.live()[1990]).anchor.z, 200);
}

TEST(View, ATargetThatMakesNoSenseIsRefused) {
  const auto refusal = [](std::string_view scenario, const auto& fill) {
    v1::WatchRequest request;
    fill(request);
    return refusal_of([&] { Rig(scenario, v1::WORLD_MODE_PAUSED).watch(request); });
  };
  EXPECT_EQ(refusal("", [](auto& r) { r.set_focus(2); }), Cause::kNotFound);
  EXPECT_EQ(refusal("", [](auto& r) { r.set_vehicle(1); }), Cause::kInvalidInput);
  EXPECT_EQ(refusal("", [](auto& r) { r.set_radius_m(100); }), Cause::kInvalidInput);
  EXPECT_EQ(refusal(kRing, [](auto& r) { r.set_vehicle(999); }), Cause::kNotFound);
  EXPECT_EQ(refusal(kRing, [](auto& r) { r.mutable_point_m(); }), Cause::kInvalidInput);
  EXPECT_EQ(refusal(kRing, [](auto& r) { r.mutable_point_m()->set_x(NAN); }), Cause::kInvalidInput);
  for (const double radius_m : {0.0, 1e9, std::nan("")}) {
    EXPECT_EQ(refusal(kRing, [&](auto& r) { r.set_radius_m(radius_m); }), Cause::kInvalidInput);
  }
}

}  // namespace
}  // namespace everroad::host
