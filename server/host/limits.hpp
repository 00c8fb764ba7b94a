#pragma once

// Every limit of the host. docs/api.md lists them for users.

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace everroad::host {

inline constexpr std::size_t kMiB = std::size_t{1} << 20;

inline constexpr std::size_t kMaxWorlds = 10'000;
inline constexpr std::size_t kMaxNameLength = 64;
inline constexpr std::size_t kMaxRequestBytes = 8 * kMiB;
inline constexpr int kMaxCommands = 1000;
inline constexpr std::uint64_t kMaxStepTicks = 10'000'000;
inline constexpr std::size_t kMaxWaitingSteps = 100;

inline constexpr double kDefaultViewRadiusM = 1000;
inline constexpr double kMaxViewRadiusM = 20'000;

/// How long a world may tick before the others on its thread get a turn.
inline constexpr std::chrono::milliseconds kSlice{2};
/// A real-time world that is further behind than this gives up the rest.
inline constexpr std::chrono::milliseconds kMaxCatchUp{250};
/// How often a world that stands still looks whether a slow reader has room for its last frame.
inline constexpr std::chrono::milliseconds kRetryPeriod{20};

/// What one world spends on its watchers.
struct StreamLimits {
  std::size_t watchers = 10'000;
  /// Of the chunks and geometry in one frame.
  std::size_t view_bytes = 32 * kMiB;
  std::size_t log_bytes = 16 * kMiB;
  /// Events fill a frame until they and its geometry come to this. gRPC's clients take 4 MiB.
  std::size_t news_bytes = kMiB;
  /// A reader with this much unsent skips frames. In real time, old frames are of no use.
  std::size_t real_time_backlog_bytes = kMiB / 4;
  /// A step makes frames faster than any reader takes them, so it may run further ahead.
  std::size_t stepped_backlog_bytes = 8 * kMiB;
};

}  // namespace everroad::host
