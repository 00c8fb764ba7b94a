#pragma once

#include <cstdint>
#include <exception>
#include <stdexcept>
#include <string>

namespace everroad::host {

/// Why a call failed, or a stream ended. Each transport has its own way to say these.
enum class Cause : std::uint8_t {
  kInvalidInput,
  kNotFound,
  kAlreadyExists,
  kWrongMode,
  kOutdated,
  kOverLimit,
  kCancelled,
  kShuttingDown,
  kInternal,
  // These end Play streams only.
  kLeft,
  kFlooding,
  kStalled,
  kTakenOver,
  kSeatGone,
};

class Failure : public std::runtime_error {
 public:
  Failure(Cause cause, const std::string& message) : std::runtime_error(message), cause_(cause) {}

  [[nodiscard]] Cause cause() const { return cause_; }

 private:
  Cause cause_;
};

/// What to tell a client about any exception.
Failure failure_of(const std::exception& error);

inline Failure cancellation() {
  return {Cause::kCancelled, "the call was cancelled"};
}

}  // namespace everroad::host
