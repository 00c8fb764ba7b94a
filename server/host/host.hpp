#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "server/host/hosted_world.hpp"

namespace everroad::host {

class WorldRunner;

/// Worlds by name, spread over a fixed set of threads. One thread owns each world for life, and all
/// that touches the world is a job on that thread. New worlds are built on other threads, and large
/// answers are written on yet others.
///
/// Any thread may call this, and only `stop` waits. Whatever goes wrong, at once or later, reaches
/// the peer as a Failure.
class Host {
 public:
  using Job = std::function<void(HostedWorld&)>;

  explicit Host(int threads, const StreamLimits& limits = {});
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host();

  /// Replies with a CreateWorldResponse.
  void create(v1::CreateWorldRequest request, const std::shared_ptr<Call>& call);
  /// Runs `job` between two ticks of a world. An empty name stands for kDefaultWorld.
  void visit(const std::string& name, const std::shared_ptr<Peer>& peer, Job job);
  /// Finishes an answer where it holds up no world. Only a job may call this.
  void work(const std::shared_ptr<Peer>& peer, std::function<void()> rest);
  /// Replies with a DeleteWorldResponse.
  void remove(const std::string& name, const std::shared_ptr<Call>& call);
  /// These two throw a Failure instead. The first is for those who stay with one world.
  [[nodiscard]] std::shared_ptr<WorldRunner> runner(const std::string& name) const;
  /// In order.
  [[nodiscard]] std::vector<std::string> names() const;

  /// Ends every stream and step, refuses whatever comes later, and joins the threads.
  void stop();

 private:
  class Worlds;
  std::unique_ptr<Worlds> worlds_;
};

}  // namespace everroad::host
