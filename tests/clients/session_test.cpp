// A session, as the load tool has it, against a server that the test plays.

#include <vector>

#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include "clients/cpp/load/subscriber.hpp"

namespace everroad::client {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class FakeLink final : public Link {
 public:
  using Link::Link;
  using Link::opened;
  using Link::received;

  std::vector<std::string> requests;
  bool takes_writes = true;

 private:
  void start_read() override {}
  void abort() override {}
  void start_write(const std::string& message) override {
    v1::PlayRequest request;
    request.ParseFromString(message);
    requests.push_back(request.ShortDebugString());
    if (takes_writes) written();
  }
};

struct FakeNetwork final : Network {
  std::shared_ptr<Link> connect(Listener& listener) override {
    link = std::make_shared<FakeLink>(listener);
    link->opened();
    return link;
  }
  bool poll(Clock::time_point /*deadline*/) override { return false; }

  std::shared_ptr<FakeLink> link;
};

std::string bytes_of(const std::string& text) {
  v1::PlayResponse response;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &response));
  return response.SerializeAsString();
}

constexpr const char* kWelcome = R"(
    next_event: 4
    welcome {epoch: 9, seat_token: "t", last_input: 6,
             scenario {tick_rate_hz: 60, frame_rate_hz: 20}})";

/// The worked example of docs/encoding.md.
constexpr const char* kEmptyKey = R"( chunks: "\xc0")";
constexpr const char* kCarArrives =
    R"( chunks: "\x78\x1d\x7c\x2a\xd2\x97\x90\x05\x8f\x00\x40\x0d\x5e")";

class PlaySession : public testing::Test {
 protected:
  PlaySession() {
    session.connect();
    respond(kWelcome);
    respond(std::string("frame: 1 tick: 3 whole_view: true road {revision: 2} entered {id: 5}") +
            kEmptyKey);
    network->link->requests.clear();
  }

  void respond(const std::string& text) const { network->link->received(bytes_of(text)); }

  std::shared_ptr<FakeNetwork> network = std::make_shared<FakeNetwork>();
  load::Ledger ledger;
  load::Subscriber session{network, {}, ledger};
};

TEST_F(PlaySession, AcknowledgesWhenAskedAndWithEachInput) {
  respond("frame: 2 tick: 6 chunks: ''");
  respond("frame: 3 tick: 9 chunks: '' ack_now: true");
  respond("frame: 4 tick: 12 chunks: ''");
  session.send_input();
  EXPECT_THAT(network->link->requests, ElementsAre("ack: 3", "ack: 4 input { sequence: 7 }"));
}

TEST_F(PlaySession, ResumesFromTheLastWholeResponse) {
  respond("frame: 2 tick: 6 chunks: '' events {} next_event: 8");
  respond("part {data: 'cut off'}");
  session.connect();
  EXPECT_THAT(network->link->requests,
              ElementsAre(R"(open { resume { epoch: 9 tick: 6 next_event: 8 seat_token: "t" )"
                          "segments: 5 road_revision: 2 } }"));

  const std::string whole = bytes_of("frame: 1 tick: 30 whole_view: true players {id: 2}");
  respond(kWelcome);
  for (const char& byte : whole) {
    v1::PlayResponse part;
    part.mutable_part()->set_data({byte});
    part.mutable_part()->set_last(&byte == &whole.back());
    network->link->received(part.SerializeAsString());
  }
  EXPECT_EQ(session.view().tick, 30);
  EXPECT_TRUE(session.view().chunks.empty());
  EXPECT_TRUE(session.view().players.contains(2));
}

TEST_F(PlaySession, ASpectatorResumesWithTheLastTargetThatWasNotRefused) {
  for (const int vehicle : {5, 6}) {
    v1::PlayRequest request;
    request.mutable_follow()->set_vehicle(vehicle);
    session.send(request);
  }
  respond("refusal {request: 'follow'}");
  session.connect();
  EXPECT_THAT(network->link->requests, ElementsAre(HasSubstr("spectate { vehicle: 5 }")));
}

TEST_F(PlaySession, CountsStatesAndGaps) {
  respond(std::string("frame: 2 tick: 6") + kCarArrives);
  respond("frame: 3 tick: 9 chunks: ''");
  EXPECT_EQ(ledger.figures.gaps, 0);
  respond("frame: 4 tick: 15 chunks: ''");
  respond("frame: 5 tick: 30 chunks: '' skipped_frames: 4");
  respond("frame: 6 tick: 33 left: 5");
  EXPECT_EQ(ledger.figures.frames, 6);
  EXPECT_EQ(ledger.figures.vehicle_states, 4);
  EXPECT_EQ(ledger.figures.gaps, 2);
  EXPECT_EQ(ledger.figures.skipped_frames, 4);
}

TEST_F(PlaySession, AStalledOneNeitherReadsNorSends) {
  session.hang();
  respond("frame: 2 tick: 6 chunks: '' ack_now: true");
  session.send_input();
  EXPECT_EQ(ledger.figures.frames, 1);
  EXPECT_THAT(network->link->requests, ElementsAre());
}

TEST_F(PlaySession, QueuesOnlySoMuchForAServerThatTakesNothing) {
  network->link->takes_writes = false;
  for (int i = 0; i < 20'000; ++i) session.send_input();
  EXPECT_THAT(ledger.first_end.value().what(), HasSubstr("stopped taking"));
}

TEST_F(PlaySession, EndsWithTheCause) {
  for (const auto& [response, cause] : {
           std::pair{"frame: 2", "frame 2 came after frame 0"},
           {"frame: 1 whole_view: true kept {id: 77}", "77 is kept, but was not in view"},
           {"frame: 1 whole_view: true entered {}", "0 chunks for 1 segments"},
           {"frame: 1 whole_view: true entered {} chunks: ''", "malformed chunk"},
           {"part {data: '\\xff', last: true}", "not a PlayResponse"},
           {"ending {reason: END_REASON_FULL, message: 'no room'}", "no room"},
       }) {
    load::Ledger own;
    load::Subscriber other(network, {}, own);
    other.connect();
    respond(response);
    EXPECT_FALSE(other.is_connected());
    EXPECT_THAT(own.first_end.value().what(), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace everroad::client
