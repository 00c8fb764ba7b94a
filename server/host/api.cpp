#include "server/host/api.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "proto/codec/command.hpp"
#include "proto/codec/event.hpp"
#include "proto/codec/layout.hpp"
#include "proto/codec/query.hpp"
#include "proto/codec/request.hpp"
#include "server/host/saved_scenario.hpp"
#include "server/host/world_list.hpp"

namespace everroad::host {
namespace {

using CallPtr = std::shared_ptr<Call>;

std::vector<Command> commands_of(const v1::SendCommandsRequest& request) {
  if (request.commands().empty() || request.commands_size() > kMaxCommands) {
    throw InvalidInput(fmt::format("commands has {} items: must have from 1 to {}",
                                   request.commands_size(), kMaxCommands));
  }
  if (std::ranges::count_if(request.commands(), changes_road) > kMaxRoadCommands) {
    throw InvalidInput(
        fmt::format("commands may have at most {} of edit_spline and flip_handedness: put the "
                    "edits in one edit_spline",
                    kMaxRoadCommands));
  }
  std::vector<Command> commands;
  for (const v1::Command& command : request.commands()) {
    commands.push_back(codec::from_message(command, element_key("commands", commands.size())));
  }
  return commands;
}

// Each `respond` runs on the thread of the world that the request names. It gives the response,
// or a function that makes it from copies.

v1::GetWorldResponse respond(HostedWorld& hosted, const v1::GetWorldRequest& /*request*/) {
  return hosted.described_in<v1::GetWorldResponse>();
}

auto respond(HostedWorld& hosted, const v1::GetScenarioRequest& request) {
  return saved_scenario(hosted.world(), request);
}

v1::PauseWorldResponse respond(HostedWorld& hosted, const v1::PauseWorldRequest& /*request*/) {
  hosted.pause();
  return hosted.described_in<v1::PauseWorldResponse>();
}

v1::ResumeWorldResponse respond(HostedWorld& hosted, const v1::ResumeWorldRequest& /*request*/) {
  hosted.resume();
  return hosted.described_in<v1::ResumeWorldResponse>();
}

v1::SendCommandsResponse respond(HostedWorld& hosted, const std::vector<Command>& commands) {
  hosted.apply(commands);
  v1::SendCommandsResponse response;
  response.set_tick(hosted.world().tick());
  for (const Event& event : hosted.world().events()) {
    *response.add_events() = codec::to_message_without_geometry(event, hosted.world());
  }
  return response;
}

auto respond(HostedWorld& hosted, const auto& query) {
  return codec::answer(hosted.world(), query);
}

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of a moved std::function.

void reply(Host& /*host*/, const CallPtr& call, const google::protobuf::Message& response) {
  call->reply(response);
}

template <typename Response>
void reply(Host& host, const CallPtr& call, std::function<Response()> make) {
  host.work(call, [make = std::move(make), call] { call->reply(make()); });
}

// Each `start` runs on the transport's thread, and hands the work on.

void start(Host& host, v1::CreateWorldRequest request, const CallPtr& call) {
  host.create(std::move(request), call);
}

void start(Host& host, const v1::ListWorldsRequest& /*request*/, const CallPtr& call) {
  list_worlds(host, call);
}

void start(Host& host, const v1::DeleteWorldRequest& request, const CallPtr& call) {
  host.remove(request.world(), call);
}

void start(Host& host, const v1::StepWorldRequest& request, const CallPtr& call) {
  const std::uint64_t ticks = request.has_ticks() ? request.ticks() : 1;
  host.visit(request.world(), call, [ticks, call](HostedWorld& world) { world.step(ticks, call); });
}

void start(Host& host, const v1::SendCommandsRequest& request, const CallPtr& call) {
  host.visit(request.world(), call, [commands = commands_of(request), call](HostedWorld& world) {
    call->reply(respond(world, commands));
  });
}

void start(Host& host, const auto& request, const CallPtr& call) {
  host.visit(request.world(), call, [&host, request, call](HostedWorld& world) {
    reply(host, call, respond(world, request));
  });
}

using Handler = void (*)(Host&, const std::string&, const CallPtr&);

template <typename Request>
void handle(Host& host, const std::string& bytes, const CallPtr& call) {
  start(host, codec::read_request<Request>(bytes), call);
}

template <typename... Request>
std::map<const google::protobuf::Descriptor*, Handler> handlers_of() {
  return {{Request::descriptor(), &handle<Request>}...};
}

}  // namespace

bool changes_road(const v1::Command& command) {
  return command.has_edit_spline() || command.has_flip_handedness();
}

void answer(Host& host, const google::protobuf::MethodDescriptor& method,
            const std::string& request, const CallPtr& call) {
  static const auto handlers = handlers_of<
      v1::CreateWorldRequest, v1::ListWorldsRequest, v1::GetWorldRequest, v1::GetScenarioRequest,
      v1::PauseWorldRequest, v1::ResumeWorldRequest, v1::StepWorldRequest, v1::DeleteWorldRequest,
      v1::SendCommandsRequest, v1::GetPathRequest, v1::GetSegmentRequest, v1::GetMeshRequest,
      v1::GetEdgesRequest, v1::GetSplineRequest, v1::FindSegmentRequest,
      v1::FindClosestPointRequest, v1::FindClosestWaypointRequest, v1::GetDirectionAheadRequest,
      v1::FindVehicleAheadRequest, v1::GetVehicleRequest, v1::ListVehiclesRequest,
      v1::GetFocusRequest, v1::ListFociRequest, v1::ListPlayersRequest, v1::GetRaceRequest>();
  attempt(*call, [&] { handlers.at(method.input_type())(host, request, call); });
}

void watch(Host& host, const std::string& request, const std::shared_ptr<WatchLink>& link) {
  attempt(*link, [&] {
    const auto view = codec::read_request<v1::WatchRequest>(request);
    host.visit(view.world(), link, [view, link](HostedWorld& world) { world.watch(view, link); });
  });
}
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

}  // namespace everroad::host
