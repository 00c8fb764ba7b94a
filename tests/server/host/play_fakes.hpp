#pragma once

#include <deque>
#include <map>

#include <google/protobuf/text_format.h>

#include "clients/cpp/play/view.hpp"
#include "proto/codec/road.hpp"
#include "server/host/play_session.hpp"
#include "tests/server/host/fakes.hpp"

namespace everroad::host {

template <typename Message>
Message parsed(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message)) << text;
  return message;
}

/// It holds its messages until the test reads them, as a socket's buffers would: unseen.
struct FakePlayLink : PlayLink {
  std::deque<std::string> messages;
  std::string from = "here";
  std::size_t backlog = 0;
  bool closed = false;

  bool gone() const override { return closed; }
  std::size_t backlog_bytes() const override { return backlog; }
  std::string address() const override { return from; }

 private:
  void close(const Failure& /*failure*/) override { closed = true; }
  void write(std::string_view message) override {
    EXPECT_LE(message.size(), 60'000);
    if (!closed) messages.emplace_back(message);
  }
};

/// A client of Play, which decodes with the client library. Requests are in protobuf's text format.
struct Player {
  Rig& rig;
  v1::Open open;
  std::string address;
  std::shared_ptr<FakePlayLink> link;
  std::unique_ptr<PlaySession> session;
  client::PlayView view;
  std::vector<v1::PlayResponse> frames;
  std::vector<v1::PlayResponse> notices;
  std::vector<v1::Event> events;

  Player(Rig& its_rig, const std::string& opening, std::string its_address = "here")
      : rig(its_rig), open(parsed<v1::Open>(opening)), address(std::move(its_address)) {
    connect();
  }

  /// Resumes, if it has been welcome before. Reads the answer, and no more.
  void connect() {
    cut();
    link = std::make_shared<FakePlayLink>();
    link->from = address;
    const v1::Open first = view.reopen(open).open();
    attempt(*link, [&] { session = std::make_unique<PlaySession>(rig.hosted, first, link); });
    read_one();
  }

  /// Loses whatever was on its way.
  void cut() {
    session.reset();
    link.reset();
  }

  void send_bytes(const std::string& bytes) const {
    attempt(*link, [&] { session->receive(bytes); });
  }
  void send(const std::string& text) const {
    send_bytes(parsed<v1::PlayRequest>(text).SerializeAsString());
  }

  /// Null if no whole response has come.
  const v1::PlayResponse* read_one() {
    std::optional<v1::PlayResponse> response;
    for (; !response && link && !link->messages.empty(); link->messages.pop_front()) {
      response = view.receive(link->messages.front());
    }
    if (!response) return nullptr;
    events.insert(events.end(), response->events().begin(), response->events().end());
    return &(response->frame() > 0 ? frames : notices).emplace_back(*std::move(response));
  }

  std::optional<std::string> owed_ack() {
    if (!view.owes_ack()) return std::nullopt;
    v1::PlayRequest request;
    view.acknowledge(request);
    return request.SerializeAsString();
  }

  /// Reads all that has come, and acknowledges it if asked to.
  void read() {
    while (read_one() != nullptr) continue;
    if (const auto ack = owed_ack()) send_bytes(*ack);
  }

  VehicleId vehicle() const { return view.welcome.vehicle(); }
  Focus focus() const { return rig.world().focus(vehicle()); }

  v1::Ending ending() {
    read();
    return notices.back().ending();
  }

  /// Compares with the world itself, and not with anything that the host has encoded.
  void expect_exact_view() const {
    const World& world = rig.world();
    ASSERT_EQ(view.tick, world.tick());
    std::map<VehicleId, glm::dvec3> seen;
    for (const auto& [id, chunk] : view.chunks) {
      const glm::dvec3 anchor = codec::from_message(chunk.segment.anchor_m());
      EXPECT_EQ(anchor, codec::live_segment(world, id).anchor);
      expect_current(chunk.segment, world);
      for (const codec::ChunkVehicle& one : chunk.decoder.vehicles()) {
        seen[one.id] = anchor + glm::dvec3(one.x_m, one.y_m, one.z_m);
      }
    }
    for (const VehicleState& truth : world.vehicles()) {
      if (!view.chunks.contains(truth.segment)) continue;
      ASSERT_TRUE(seen.contains(truth.id)) << truth.id;
      EXPECT_LE(glm::distance(seen.extract(truth.id).mapped(), truth.position), 0.01);
    }
    EXPECT_TRUE(seen.empty());
    expect_exact_roster();
    if (view.status) expect_exact_car(world.focus(view.status->vehicle()));
  }

  void expect_exact_roster() const {
    ASSERT_EQ(view.players.size(), rig.world().foci().size());
    for (const Focus& truth : rig.world().foci()) {
      EXPECT_EQ(view.players.at(truth.vehicle).name(), truth.profile->name);
      EXPECT_EQ(view.players.at(truth.vehicle).properties_size(), truth.profile->properties.size());
    }
  }

  void expect_exact_car(const Focus& truth) const {
    EXPECT_EQ(codec::from_message(view.car->position_m()),
              rig.world().vehicle(truth.vehicle).position);
    EXPECT_EQ(codec::from_message(view.status->origin_m()), truth.origin);
    EXPECT_EQ(view.status->damage(), truth.damage);
    EXPECT_EQ(view.status->score().overtakes(), truth.score.overtakes);
    if (!truth.window) return;
    ASSERT_EQ(view.chunks.size(), truth.window->segment_count);
    EXPECT_EQ(view.chunks.begin()->first, truth.window->first_segment);
  }
};

/// Runs a real-time world, while these clients keep up with it.
void run_with(Rig& rig, TimePoint::duration time, auto&... clients) {
  constexpr std::chrono::milliseconds kFrame{50};
  for (; time > TimePoint::duration::zero(); time -= kFrame) {
    rig.run_for(kFrame);
    (clients.read(), ...);
  }
}

}  // namespace everroad::host
