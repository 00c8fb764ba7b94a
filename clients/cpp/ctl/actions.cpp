#include "clients/cpp/ctl/actions.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <future>
#include <iostream>
#include <system_error>

#include <google/protobuf/reflection.h>
#include <boost/algorithm/string/predicate.hpp>

#include "proto/codec/json.hpp"
#include "proto/console/file_set.hpp"
#include "proto/console/progress.hpp"

namespace everroad::ctl {
namespace {

using google::protobuf::Message;

constexpr std::chrono::milliseconds kProgressPeriod{500};

void print(const Message& message) {
  print_text(codec::to_json(message) + '\n');
}

void print_field(const Message& response, const std::string& name) {
  const auto* field = response.GetDescriptor()->FindFieldByName(name);
  const google::protobuf::Reflection& from = *response.GetReflection();
  if (field == nullptr) {
    print(response);
  } else if (field->is_repeated()) {
    for (const Message& item : from.GetRepeatedFieldRef<Message>(response, field)) print(item);
  } else {
    print(from.GetMessage(response, field));
  }
}

/// False after the last page.
bool turn_page(const Message& response, Message& request) {
  if (auto* points = dynamic_cast<v1::GetSplineRequest*>(&request)) {
    const auto& page = dynamic_cast<const v1::GetSplineResponse&>(response);
    points->set_from_point(page.next_point());
    return page.has_next_point() && !points->has_max_points();
  }
  const auto* next = response.GetDescriptor()->FindFieldByName("next_segment");
  if (next == nullptr || !response.GetReflection()->HasField(response, next)) return false;
  request.GetReflection()->SetInt64(&request,
                                    request.GetDescriptor()->FindFieldByName("from_segment"),
                                    response.GetReflection()->GetInt64(response, next));
  return true;
}

std::uint64_t tick_of(const client::Client& client, const std::string& world) {
  v1::GetWorldRequest request;
  request.set_world(world);
  return client.call<v1::GetWorldResponse>(request).world().tick();
}

v1::StepWorldResponse step_with_progress(const client::Client& client,
                                         const v1::StepWorldRequest& request) {
  const std::uint64_t start = tick_of(client, request.world());
  console::Progress progress(console::terminal_or_none(), request.ticks());
  auto response =
      std::async(std::launch::async, [&] { return client.call<v1::StepWorldResponse>(request); });
  while (response.wait_for(kProgressPeriod) != std::future_status::ready) {
    // Other clients' steps move the world too.
    progress.update(std::min(tick_of(client, request.world()) - start, request.ticks()));
  }
  return response.get();
}

}  // namespace

void print_text(const std::string& text) {
  if (std::cout << text << std::flush) return;
  if (errno == EPIPE) throw OutputClosed();
  throw std::system_error(errno, std::generic_category(), "writing to standard output failed");
}

void call_and_print(const client::Client& client, Message& request, const std::string& shown) {
  for (bool more = true; more;) {
    const std::unique_ptr<Message> response = client.call(request);
    print_field(*response, shown);
    more = turn_page(*response, request);
  }
}

void step(const client::Client& client, const v1::StepWorldRequest& request) {
  const bool with_progress = request.ticks() > 1 && console::terminal_or_none() != nullptr;
  const auto response = with_progress ? step_with_progress(client, request)
                                      : client.call<v1::StepWorldResponse>(request);
  print(response.world());
}

void watch(const client::Client& client, const v1::WatchRequest& request,
           std::optional<std::uint64_t> frames) {
  client::Stream stream(client, request);
  print(stream.next());
  try {
    for (std::uint64_t count = 1; count != frames; ++count) print(stream.next());
  } catch (const client::Error& error) {
    // The request was good, so whatever the code, this is not bad input.
    throw std::runtime_error(error.what());
  }
}

void save(const client::Client& client, v1::GetScenarioRequest request, const std::string& path) {
  request.set_as_toml(!boost::algorithm::iends_with(path, ".json"));
  auto response = client.call<v1::GetScenarioResponse>(request);
  const std::string text =
      request.as_toml() ? response.toml() : codec::to_json(response.scenario()) + '\n';
  if (path == "-") {
    print_text(text);
    return;
  }
  console::FileSet files;
  files.add(path, [&](std::ostream& file) { file << text; });
  files.commit();
  response.clear_form();
  print(response);
}

void wrap(const Message& choice, Message& wrapper) {
  for (int i = 0; i < wrapper.GetDescriptor()->field_count(); ++i) {
    const auto* field = wrapper.GetDescriptor()->field(i);
    if (field->message_type() == choice.GetDescriptor()) {
      wrapper.GetReflection()->MutableMessage(&wrapper, field)->CopyFrom(choice);
    }
  }
}

}  // namespace everroad::ctl
