#pragma once

// Every limit of the host. docs/api.md and docs/play.md list them for users.

#include <chrono>
#include <cstddef>
#include <cstdint>

namespace everroad::host {

inline constexpr std::size_t kKiB = std::size_t{1} << 10;
inline constexpr std::size_t kMiB = std::size_t{1} << 20;

inline constexpr std::size_t kMaxWorlds = 10'000;
inline constexpr std::size_t kMaxNameLength = 64;
inline constexpr std::size_t kMaxRequestBytes = 40 * kMiB;
inline constexpr int kMaxCommands = 1000;
/// Of those, the edit_spline and flip_handedness commands. Each may rebuild the whole road.
inline constexpr int kMaxRoadCommands = 16;
inline constexpr std::uint64_t kMaxStepTicks = 10'000'000;
inline constexpr std::size_t kMaxWaitingSteps = 100;

inline constexpr double kDefaultViewRadiusM = 1000;
inline constexpr double kMaxViewRadiusM = 20'000;
/// A view of a spline keeps only so many of the nearest, and a `resume` can name as many.
inline constexpr std::size_t kMaxViewSegments = 2000;

/// How long a world may tick before the others on its thread get a turn.
inline constexpr std::chrono::milliseconds kSlice{2};
/// A real-time world that is further behind than this gives up the rest.
inline constexpr std::chrono::milliseconds kMaxCatchUp{250};
/// How often a world that stands still looks whether a slow reader has room for its last frame.
inline constexpr std::chrono::milliseconds kRetryPeriod{20};
/// How often a world looks for seats whose connections have dropped.
inline constexpr std::chrono::milliseconds kSeatCheckPeriod{250};

inline constexpr std::size_t kMaxPlayRequestBytes = 16 * kKiB;
/// Godot's WebSocket breaks at 64 KB.
inline constexpr std::size_t kMaxPlayResponseBytes = 60'000;
/// From connecting to the first request.
inline constexpr std::chrono::seconds kOpenTimeout{5};
/// A Play client that has had no room for a frame for so long is dropped.
inline constexpr std::chrono::seconds kStallTimeout{10};
/// A Play client with this much unsent is dropped once it has asked for as much again in notices.
inline constexpr std::size_t kMaxUnreadBytes = 64 * kKiB;
inline constexpr double kDefaultHoldS = 0.5;
inline constexpr double kMaxHoldS = 10;
inline constexpr std::size_t kMaxWaitingManoeuvres = 16;
/// How many standings everyone is sent.
inline constexpr std::size_t kLeaders = 10;

/// How often something may be done in the long run, and how many times at once.
struct Rate {
  double per_second;
  double burst;
};

inline constexpr Rate kRequestRate{500, 1000};
/// A stepped world can run far faster than real time, so each of its ticks allows so many more.
inline constexpr double kRequestsPerSteppedTick = 4;
/// For requests that others get to hear of, or that bring a large response.
inline constexpr Rate kCostlyRequestRate{5, 20};
/// For the seats that one address leaves or drops in one world after less than a short stay. Past
/// that, it cannot join.
inline constexpr Rate kDepartureRate{5, 500};
inline constexpr std::chrono::seconds kShortStay{5};
/// In bytes, for all the seats of a world, so that their profiles cannot fill its log.
inline constexpr Rate kProfileRate{24 * kKiB, 512 * kKiB};

/// What one world spends on its watchers.
struct StreamLimits {
  std::size_t watchers = 10'000;
  /// Of the chunks and geometry in one frame.
  std::size_t view_bytes = 32 * kMiB;
  std::size_t watch_log_bytes = 16 * kMiB;
  /// Play's events have no geometry, so far more of them fit.
  std::size_t play_log_bytes = 4 * kMiB;
  /// Of the geometry in one frame of Watch. gRPC's clients take messages of 4 MiB.
  std::size_t geometry_bytes = 2 * kMiB;
  /// Events fill a frame of Watch until they and its geometry come to this.
  std::size_t news_bytes = kMiB;
  /// A reader with this much unsent skips frames. In real time, old frames are of no use.
  std::size_t real_time_backlog_bytes = kMiB / 4;
  /// A step makes frames faster than any reader takes them, so it may run further ahead.
  std::size_t stepped_backlog_bytes = 8 * kMiB;
  /// How long a dropped connection has to resume.
  std::chrono::seconds seat_grace{30};
};

}  // namespace everroad::host
