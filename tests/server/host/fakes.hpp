#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <google/protobuf/util/message_differencer.h>

#include "proto/codec/road.hpp"
#include "proto/codec/scenario.hpp"
#include "proto/codec/scenario_file.hpp"
#include "server/host/hosted_world.hpp"

namespace everroad::host {

/// A recycle a second, and an origin shift every ten.
inline constexpr std::string_view kEventful = R"(
    seed = 4
    lanes = {forward = 2, oncoming = 1, speed_limit_mps = 40}
    highway = {segment_length_m = 40, origin_shift_m = 400, straighten_within_m = 0, max_curve_deg = 3}
    players = [{start_m = 0}, {start_m = 5000}])";

inline World world_of(std::string_view scenario) {
  return World(codec::from_message(codec::parse_scenario(scenario)));
}

inline v1::WatchResponse decode(const Frame& frame) {
  std::string bytes;
  for (const codec::Piece& piece : frame.pieces) bytes += *piece;
  v1::WatchResponse message;
  EXPECT_TRUE(message.ParseFromString(bytes));
  return message;
}

/// A client's copy must be what it would get if it were sent the segment now.
inline void expect_current(const v1::Segment& copy, const World& world) {
  const Segment& segment = codec::live_segment(world, copy.id());
  v1::Segment fresh;
  if (copy.lanes(0).waypoints().empty()) {
    codec::write_without_lane_waypoints(segment, world, &fresh);
  } else {
    codec::write(segment, world, &fresh);
  }
  if (copy.has_mesh()) codec::write_mesh(segment, world, fresh.mutable_mesh());
  if (copy.SerializeAsString() == fresh.SerializeAsString()) return;
  // A spline's mesh is cut at distances along the whole road, which round anew after any edit.
  google::protobuf::util::DefaultFieldComparator numbers;
  numbers.set_float_comparison(google::protobuf::util::DefaultFieldComparator::APPROXIMATE);
  numbers.SetDefaultFractionAndMargin(0, copy.has_mesh() ? 1e-4 : 0);
  std::string differences;
  google::protobuf::util::MessageDifferencer differencer;
  differencer.set_field_comparator(&numbers);
  differencer.ReportDifferencesToString(&differences);
  EXPECT_TRUE(differencer.Compare(copy, fresh)) << "segment " << copy.id() << ": " << differences;
}

template <typename Interface>
struct Fake : Interface {
  std::optional<Failure> failure;
  bool left = false;

  void fail(const Failure& reason) override {
    EXPECT_FALSE(failure) << "failed twice";
    failure = reason;
  }
  bool gone() const override { return left; }
  std::optional<Cause> cause() const {
    return failure ? std::optional(failure->cause()) : std::nullopt;
  }
};

struct FakeStep : Fake<Call> {
  std::optional<v1::World> world;

  void reply(const google::protobuf::Message& response) override {
    world = dynamic_cast<const v1::StepWorldResponse&>(response).world();
  }
};

/// It holds its frames until the test reads them.
struct FakeLink : Fake<WatchLink> {
  std::vector<Frame> frames;
  std::size_t bytes = 0;

  void send(const Frame& frame) override {
    bytes += frame.bytes;
    frames.push_back(frame);
  }
  std::size_t backlog_bytes() const override { return bytes; }

  std::vector<v1::WatchResponse> read() {
    std::vector<v1::WatchResponse> messages;
    for (const Frame& frame : std::exchange(frames, {})) messages.push_back(decode(frame));
    bytes = 0;
    return messages;
  }
};

/// A hosted world under a clock that the test moves.
struct Rig {
  TimePoint now;
  /// How far the clock moves each time that it is read, as if work took time.
  std::chrono::microseconds cost{0};
  HostedWorld hosted;

  Rig(std::string_view scenario, v1::WorldMode mode, const StreamLimits& limits = {})
      : hosted(
            "test", world_of(scenario), mode, [this] { return now += cost; }, limits) {}

  const World& world() const { return hosted.world(); }

  /// Wakes the world whenever it asks to be.
  void run_for(TimePoint::duration time) {
    const TimePoint end = now + time;
    for (auto wake = hosted.next_wake(); wake && *wake <= end; wake = hosted.next_wake()) {
      now = std::max(now, *wake);
      hosted.advance();
    }
    now = std::max(now, end);
  }

  std::shared_ptr<FakeStep> queue_step(std::uint64_t ticks) {
    auto call = std::make_shared<FakeStep>();
    hosted.step(ticks, call);
    return call;
  }

  void step(std::uint64_t ticks) {
    const auto call = queue_step(ticks);
    while (!call->world) hosted.advance();
  }

  void apply(const Command& command) { hosted.apply({&command, 1}); }

  std::shared_ptr<FakeLink> watch(const v1::WatchRequest& request = {}) {
    auto link = std::make_shared<FakeLink>();
    hosted.watch(request, link);
    return link;
  }
};

/// What a client would be told if it asked for `action`.
std::optional<Cause> refusal_of(const auto& action) {
  try {
    action();
  } catch (const std::exception& error) {
    return failure_of(error).cause();
  }
  return std::nullopt;
}

}  // namespace everroad::host
