#include "server/host/host.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/thread_pool.hpp>

#include "server/host/world_request.hpp"
#include "server/host/world_runner.hpp"

namespace everroad::host {
namespace {

/// Two, so that a small world or answer need not wait for a large one.
constexpr std::size_t kBuilders = 2;
constexpr std::size_t kWriters = 2;

Failure shutting_down() {
  return {Cause::kShuttingDown, "the server is shutting down"};
}

std::string or_default(const std::string& name) {
  return name.empty() ? std::string(kDefaultWorld) : name;
}

}  // namespace

/// Jobs are posted while the lock is held, so none can follow the closing of its world.
class Host::Worlds {
 public:
  Worlds(int threads, const StreamLimits& limits) : threads_(threads), limits_(limits) {}

  void create(v1::CreateWorldRequest request, const std::shared_ptr<Call>& call) {
    check_world_name(request.name());
    const std::scoped_lock lock(mutex_);
    require_room_for(request.name(), *call);
    boost::asio::post(builders_, [this, request = std::move(request), call] {
      attempt(*call, [&] { build(request, call); });
    });
  }

  void visit(const std::string& name, const std::shared_ptr<Peer>& peer, Job job) {
    const std::scoped_lock lock(mutex_);
    find(name)->second.runner->post(peer, std::move(job));
  }

  void work(const std::shared_ptr<Peer>& peer, std::function<void()> rest) {
    boost::asio::post(writers_, [this, peer, rest = std::move(rest)] {
      attempt(*peer, [&] {
        std::unique_lock lock(mutex_);
        require_awaited(*peer);
        lock.unlock();
        rest();
      });
    });
  }

  std::shared_ptr<WorldRunner> runner(const std::string& name) {
    const std::scoped_lock lock(mutex_);
    return find(name)->second.runner;
  }

  void remove(const std::string& name, const std::shared_ptr<Call>& call) {
    const std::scoped_lock lock(mutex_);
    const Entry entry = entries_.extract(find(name)).mapped();
    --entry.thread->worlds;
    entry.runner->close({Cause::kNotFound, fmt::format("world \"{}\" was deleted", name)},
                        [call, name] {
                          spdlog::info("deleted world \"{}\"", name);
                          call->reply(v1::DeleteWorldResponse());
                        });
  }

  std::vector<std::string> names() {
    const std::scoped_lock lock(mutex_);
    if (stopped_) throw shutting_down();
    std::vector<std::string> names;
    names.reserve(entries_.size());
    for (const auto& [name, entry] : entries_) names.push_back(name);
    return names;
  }

  void stop() {
    {
      const std::scoped_lock lock(mutex_);
      stopped_ = true;
      for (const auto& [name, entry] : entries_) entry.runner->close(shutting_down());
      entries_.clear();
    }
    for (Thread& thread : threads_) thread.join();
    builders_.join();
    writers_.join();
  }

 private:
  struct Thread {
    boost::asio::io_context context{1};
    std::jthread running;
    boost::asio::executor_work_guard<boost::asio::io_context::executor_type> awaiting_work{
        context.get_executor()};
    std::size_t worlds = 0;

    Thread() {
      running = std::jthread([this] { context.run(); });
    }

    void join() {
      awaiting_work.reset();
      if (running.joinable()) running.join();
    }
  };

  struct Entry {
    std::shared_ptr<WorldRunner> runner;
    Thread* thread;
  };

  using Entries = std::map<std::string, Entry>;

  void build(const v1::CreateWorldRequest& request, const std::shared_ptr<Call>& call) {
    const v1::WorldMode mode = mode_of(request);
    std::unique_lock lock(mutex_);
    require_room_for(request.name(), *call);
    lock.unlock();

    auto world = std::make_unique<HostedWorld>(request.name(), build_world(request), mode,
                                               std::chrono::steady_clock::now, limits_);
    const auto response = world->described_in<v1::CreateWorldResponse>();

    lock.lock();
    require_room_for(request.name(), *call);
    Thread& thread = *std::ranges::min_element(threads_, {}, &Thread::worlds);
    ++thread.worlds;
    const auto runner = std::make_shared<WorldRunner>(thread.context, std::move(world));
    entries_.emplace(request.name(), Entry{runner, &thread});
    runner->start();
    lock.unlock();

    spdlog::info("created world \"{}\" with seed {} and {} vehicles", request.name(),
                 response.world().seed(), response.world().statistics().vehicles());
    call->reply(response);
  }

  void require_awaited(const Peer& peer) const {
    if (stopped_) throw shutting_down();
    if (peer.gone()) throw cancellation();
  }

  void require_room_for(const std::string& name, const Call& call) const {
    require_awaited(call);
    if (entries_.contains(name)) {
      throw Failure(Cause::kAlreadyExists, fmt::format("world \"{}\" exists already", name));
    }
    if (entries_.size() >= kMaxWorlds) {
      throw Failure(Cause::kOverLimit, fmt::format("a server holds at most {} worlds", kMaxWorlds));
    }
  }

  Entries::iterator find(const std::string& name) {
    if (stopped_) throw shutting_down();
    const auto found = entries_.find(name);
    if (found != entries_.end()) return found;
    check_world_name(name);
    throw Failure(Cause::kNotFound, fmt::format("there is no world \"{}\"", name));
  }

  std::vector<Thread> threads_;
  StreamLimits limits_;
  boost::asio::thread_pool builders_{kBuilders};
  boost::asio::thread_pool writers_{kWriters};
  std::mutex mutex_;
  Entries entries_;
  bool stopped_ = false;
};

Host::Host(int threads, const StreamLimits& limits)
    : worlds_(std::make_unique<Worlds>(threads, limits)) {}

// NOLINTNEXTLINE(bugprone-exception-escape): threads that cannot be stopped must end the process.
Host::~Host() {
  stop();
}

void Host::create(v1::CreateWorldRequest request, const std::shared_ptr<Call>& call) {
  attempt(*call, [&] { worlds_->create(std::move(request), call); });
}

void Host::visit(const std::string& name, const std::shared_ptr<Peer>& peer, Job job) {
  attempt(*peer, [&] { worlds_->visit(or_default(name), peer, std::move(job)); });
}

void Host::work(const std::shared_ptr<Peer>& peer, std::function<void()> rest) {
  worlds_->work(peer, std::move(rest));
}

std::shared_ptr<WorldRunner> Host::runner(const std::string& name) const {
  return worlds_->runner(or_default(name));
}

void Host::remove(const std::string& name, const std::shared_ptr<Call>& call) {
  attempt(*call, [&] { worlds_->remove(name, call); });
}

std::vector<std::string> Host::names() const {
  return worlds_->names();
}

void Host::stop() {
  worlds_->stop();
}

}  // namespace everroad::host
