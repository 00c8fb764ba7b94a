#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <ostream>

namespace everroad::console {

/// Standard error, or null if that is not a terminal.
std::ostream* terminal_or_none();

/// A line on a terminal that tells how far a run or a step has come. It appears after a second, and
/// is wiped at the end.
class Progress {
 public:
  using Clock = std::function<std::chrono::steady_clock::time_point()>;

  /// With no terminal, it shows nothing.
  Progress(std::ostream* terminal, std::uint64_t ticks, Clock now = std::chrono::steady_clock::now);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Cheap enough for every tick: reading the clock would cost a good part of a small world's.
  void update(std::uint64_t tick) {
    if (terminal_ != nullptr && tick >= next_look_) look_at_clock(tick);
  }

 private:
  void look_at_clock(std::uint64_t tick);

  std::ostream* terminal_;
  std::uint64_t ticks_;
  Clock now_;
  std::chrono::steady_clock::time_point start_;
  std::uint64_t next_look_ = 1;
  bool shown_ = false;
};

}  // namespace everroad::console
