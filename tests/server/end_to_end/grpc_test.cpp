// What any gRPC client sees.

#include <csignal>

#include <google/protobuf/unknown_field_set.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>

#include "clients/cpp/client.hpp"
#include "clients/cpp/view_copy.hpp"
#include "grpc/health/v1/health.grpc.pb.h"
#include "tests/server/end_to_end/harness.hpp"

namespace everroad::end_to_end {
namespace {

using testing::HasSubstr;

struct RawReply {
  grpc::Status status;
  std::string bytes;
};

class Grpc : public Served {
 protected:
  std::shared_ptr<grpc::Channel> channel(grpc::ChannelArguments arguments = {}) const {
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    return grpc::CreateCustomChannel(grpc_address, grpc::InsecureChannelCredentials(), arguments);
  }

  RawReply call_raw(const std::string& method, const std::string& request) const {
    const grpc::Slice slice(request);
    grpc::CompletionQueue queue;
    grpc::ClientContext context;
    grpc::ByteBuffer response;
    grpc::Status status;
    const auto call = grpc::GenericStub(channel()).PrepareUnaryCall(
        &context, method, grpc::ByteBuffer(&slice, 1), &queue);
    call->StartCall();
    call->Finish(&response, &status, &status);
    void* tag = nullptr;
    bool ok = false;
    queue.Next(&tag, &ok);
    grpc::Slice whole;
    if (!response.DumpToSingleSlice(&whole).ok()) return {status, ""};
    return {status, {whole.begin(), whole.end()}};
  }

  RawReply call_world(const std::string& method, const google::protobuf::Message& request) const {
    return call_raw("/everroad.v1.WorldService/" + method, request.SerializeAsString());
  }

  v1::World world() const {
    return client::Client(grpc_address).call<v1::GetWorldResponse>(v1::GetWorldRequest()).world();
  }
};

std::string text_field(int number, const std::string& text) {
  google::protobuf::UnknownFieldSet fields;
  fields.AddLengthDelimited(number, text);
  std::string bytes;
  fields.SerializeToString(&bytes);
  return bytes;
}

TEST_F(Grpc, HealthKnowsEachService) {
  serve();
  for (const char* service :
       {"", "everroad.v1.WorldService", "everroad.v1.QueryService", "everroad.v1.PlayService"}) {
    grpc::health::v1::HealthCheckResponse response;
    response.ParseFromString(
        call_raw("/grpc.health.v1.Health/Check", text_field(1, service)).bytes);
    EXPECT_EQ(response.status(), response.SERVING) << service;
  }
  EXPECT_EQ(call_raw("/grpc.health.v1.Health/Check", text_field(1, "other")).status.error_code(),
            grpc::NOT_FOUND);
}

TEST_F(Grpc, WhoeverWatchesHealthHearsOfTheShutdown) {
  serve();
  grpc::ClientContext context;
  const auto stub = grpc::health::v1::Health::NewStub(channel());
  const auto watch = stub->Watch(&context, {});
  grpc::health::v1::HealthCheckResponse response;
  ASSERT_TRUE(watch->Read(&response));
  EXPECT_EQ(response.status(), response.SERVING);
  server->signal(SIGTERM);
  ASSERT_TRUE(watch->Read(&response));
  EXPECT_EQ(response.status(), response.NOT_SERVING);
  EXPECT_EQ(std::exchange(server, {})->wait().status, 0);
}

TEST_F(Grpc, ReflectionListsAndDescribesEachService) {
  constexpr int kFileContainingSymbol = 4;
  constexpr int kListServices = 7;
  serve();
  const auto reflect = [&](int field, const std::string& text) {
    return call_raw("/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
                    text_field(field, text))
        .bytes;
  };
  for (const auto& [service, file] : {std::pair("everroad.v1.WorldService", "world_service.proto"),
                                      std::pair("everroad.v1.QueryService", "query_service.proto"),
                                      std::pair("everroad.v1.PlayService", "play.proto"),
                                      std::pair("grpc.health.v1.Health", "health.proto")}) {
    EXPECT_THAT(reflect(kListServices, "*"), HasSubstr(service));
    EXPECT_THAT(reflect(kFileContainingSymbol, service), HasSubstr(file));
  }
}

TEST_F(Grpc, AnIdleClientMayPingEverySecond) {
  serve();
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 1000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  const auto pinging = channel(arguments);
  const auto in = [](int s) { return std::chrono::system_clock::now() + std::chrono::seconds(s); };
  ASSERT_TRUE(pinging->WaitForConnected(in(60)));
  // By default, gRPC hangs up at the fourth ping.
  EXPECT_FALSE(pinging->WaitForStateChange(GRPC_CHANNEL_READY, in(6)));
}

TEST_F(Grpc, EachRefusalHasItsCode) {
  serve();
  v1::CreateWorldRequest create;
  EXPECT_EQ(call_world("CreateWorld", create).status.error_code(), grpc::INVALID_ARGUMENT);
  create.set_name("default");
  EXPECT_EQ(call_world("CreateWorld", create).status.error_code(), grpc::ALREADY_EXISTS);
  create.set_scenario_text(std::string(41 << 20, ' '));
  EXPECT_EQ(call_world("CreateWorld", create).status.error_code(), grpc::RESOURCE_EXHAUSTED);
  EXPECT_EQ(call_world("StepWorld", v1::StepWorldRequest()).status.error_code(),
            grpc::FAILED_PRECONDITION);
  EXPECT_EQ(call_world("SendCommands", v1::SendCommandsRequest()).status.error_code(),
            grpc::INVALID_ARGUMENT);
  v1::WatchRequest watch;
  watch.set_world("other");
  EXPECT_EQ(call_world("Watch", watch).status.error_code(), grpc::NOT_FOUND);
  EXPECT_EQ(call_world("Fly", watch).status.error_code(), grpc::UNIMPLEMENTED);
  for (const std::string method : {"GetWorld", "Watch"}) {
    EXPECT_EQ(call_raw("/everroad.v1.WorldService/" + method, "\xff\xff").status.error_code(),
              grpc::INVALID_ARGUMENT);
  }
}

TEST_F(Grpc, ARefusalThatQuotesHugeInputStillArrives) {
  serve();
  v1::CreateWorldRequest create;
  create.set_name("huge");
  create.set_scenario_text(std::string(100'000, 'k') + " = 1");
  EXPECT_EQ(call_world("CreateWorld", create).status.error_code(), grpc::INVALID_ARGUMENT);
}

TEST_F(Grpc, UnknownFieldsAreRefusedAtAnyDepth) {
  serve({"--paused"});
  v1::CreateWorldRequest create;
  create.set_name("newer");
  v1::LaneSettings* lanes = create.mutable_scenario()->mutable_lanes();
  ASSERT_TRUE(lanes->ParseFromString(text_field(99, "?")));
  EXPECT_THAT(call_world("CreateWorld", create).status.error_message(),
              HasSubstr("scenario.lanes: field number 99"));

  const std::string hash = world().hash();
  v1::SendCommandsRequest send;
  send.add_commands()->mutable_set_density()->set_density_per_lane_km(1);
  ASSERT_TRUE(send.mutable_commands(0)->MergeFromString(text_field(99, "?")));
  EXPECT_THAT(call_world("SendCommands", send).status.error_message(),
              HasSubstr("commands[0]: field number 99"));
  EXPECT_EQ(world().hash(), hash);
}

TEST_F(Grpc, AViewOverFourMegabytesComesInPartsAndSoLargeAnEventWhole) {
  serve({write("wide.toml",
               "lanes = {forward = 8, oncoming = 8}\n"
               "highway = {pool_size = 60, waypoint_spacing_m = 1}"),
         "--paused"});
  const client::Client caller(grpc_address);
  client::Stream stream(caller, {});
  v1::WatchResponse frame;
  int entered = 0;
  do {
    frame = stream.next();
    EXPECT_LT(frame.ByteSizeLong(), 4 << 20);
    entered += frame.entered_size();
  } while (frame.more_segments());
  EXPECT_EQ(entered, 60);
  std::size_t largest = 0;
  while (frame.more_events()) {
    frame = stream.next();
    largest = std::max(largest, frame.ByteSizeLong());
  }
  EXPECT_GT(largest, 4 << 20);
}

TEST_F(Grpc, AStalledReaderSkipsFramesAndEndsUpCurrent) {
  serve({EVERROAD_SOURCE_DIR "/scenarios/room-200.toml", "--lock-step"});
  const client::Client client(grpc_address);
  client::Stream stream(client, {});
  v1::WatchResponse frame = stream.next();
  client::ViewCopy view;
  view.apply(frame);

  v1::StepWorldRequest step;
  step.set_ticks(30'000);
  client.call(step);
  std::uint64_t frames = 0;
  std::uint64_t skipped = 0;
  while (frame.tick() < step.ticks() || frame.more_events()) {
    const std::uint64_t next_event = frame.first_event_number() + frame.events_size();
    frame = stream.next();
    ASSERT_EQ(frame.first_event_number(), next_event);
    view.apply(frame);
    if (!frame.more_events()) ++frames;
    skipped += frame.skipped_frames();
  }
  EXPECT_GT(skipped, 0);
  EXPECT_EQ(frames + skipped, 10'000);

  const auto path = client.call<v1::GetPathResponse>(v1::GetPathRequest());
  EXPECT_EQ(view.segments.size(), path.segments_size());
  for (const v1::Segment& segment : path.segments()) {
    EXPECT_TRUE(view.segments.contains(segment.id()));
  }
}

TEST_F(Grpc, AClientThatLeavesFreesItsStreamAndStopsItsStep) {
  serve({EVERROAD_SOURCE_DIR "/scenarios/ring-1000.toml", "--paused"});
  {
    Process watching(ctl({"watch"}));
    watching.read_line();
    EXPECT_EQ(world().watchers(), 1);
    const Process stepping(ctl({"step", "10000000"}));
    watching.read_line();
  }
  v1::StepWorldResponse next;
  ASSERT_TRUE(next.ParseFromString(call_world("StepWorld", v1::StepWorldRequest()).bytes));
  EXPECT_GT(next.world().tick(), 1);
  EXPECT_LT(next.world().tick(), 10'000'000);
  while (world().watchers() > 0) continue;
}

}  // namespace
}  // namespace everroad::end_to_end
