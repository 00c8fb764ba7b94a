#include "server/host/world_list.hpp"

#include <map>
#include <mutex>
#include <optional>
#include <utility>

namespace everroad::host {
namespace {

class WorldList : public Peer {
 public:
  WorldList(std::shared_ptr<Call> call, std::size_t awaited)
      : call_(std::move(call)), awaited_(awaited) {}

  void add(const v1::World& world) {
    const std::scoped_lock lock(mutex_);
    worlds_[world.name()] = world;
    count_one();
  }

  /// A world that has failed, or was deleted in the meantime, is left out.
  void fail(const Failure& failure) override {
    const std::scoped_lock lock(mutex_);
    if (failure.cause() == Cause::kShuttingDown) failure_ = failure;
    count_one();
  }

  [[nodiscard]] bool gone() const override { return call_->gone(); }

 private:
  void count_one() {
    if (--awaited_ > 0) return;
    if (failure_) {
      call_->fail(*failure_);
      return;
    }
    v1::ListWorldsResponse response;
    for (const auto& [name, world] : worlds_) *response.add_worlds() = world;
    call_->reply(response);
  }

  std::shared_ptr<Call> call_;
  std::mutex mutex_;
  std::size_t awaited_;
  std::map<std::string, v1::World> worlds_;
  std::optional<Failure> failure_;
};

}  // namespace

void list_worlds(Host& host, const std::shared_ptr<Call>& call) {
  const std::vector<std::string> names = host.names();
  if (names.empty()) call->reply(v1::ListWorldsResponse());
  const auto list = std::make_shared<WorldList>(call, names.size());
  for (const std::string& name : names) {
    host.visit(name, list, [list](const HostedWorld& world) { list->add(world.describe()); });
  }
}

}  // namespace everroad::host
