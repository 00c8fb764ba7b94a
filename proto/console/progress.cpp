#include "proto/console/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace everroad::console {

constexpr double kQuietS = 1;
constexpr double kRedrawS = 0.2;
constexpr std::string_view kWipeLine = "\r\x1b[K";

std::ostream* terminal_or_none() {
  return isatty(STDERR_FILENO) != 0 ? &std::cerr : nullptr;
}

Progress::Progress(std::ostream* terminal, std::uint64_t ticks, Clock now)
    : terminal_(terminal), ticks_(ticks), now_(std::move(now)), start_(now_()) {}

Progress::~Progress() {
  if (shown_) *terminal_ << kWipeLine << std::flush;
}

void Progress::look_at_clock(std::uint64_t tick) {
  const double elapsed_s = std::chrono::duration<double>(now_() - start_).count();
  const auto done = static_cast<double>(tick);
  const auto all = static_cast<double>(ticks_);
  // The first ticks say little of the pace, so the stride at most doubles.
  next_look_ = tick + static_cast<std::uint64_t>(done * kRedrawS / std::max(elapsed_s, kRedrawS));
  if (elapsed_s < kQuietS) return;
  shown_ = true;
  *terminal_ << fmt::format("{}tick {} of {} ({:.0f}%), {:.0f} s left", kWipeLine, tick, ticks_,
                            100 * done / all, elapsed_s * (all - done) / done)
             << std::flush;
}

}  // namespace everroad::console
