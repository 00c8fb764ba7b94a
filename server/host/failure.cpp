#include "server/host/failure.hpp"

#include <new>

#include "sim/math/invalid_input.hpp"

namespace everroad::host {

Failure failure_of(const std::exception& error) {
  if (const auto* failure = dynamic_cast<const Failure*>(&error)) return *failure;
  if (dynamic_cast<const NotFound*>(&error)) return {Cause::kNotFound, error.what()};
  if (dynamic_cast<const Outdated*>(&error)) return {Cause::kOutdated, error.what()};
  if (dynamic_cast<const std::invalid_argument*>(&error)) {
    return {Cause::kInvalidInput, error.what()};
  }
  if (dynamic_cast<const std::bad_alloc*>(&error)) {
    return {Cause::kOverLimit, "the server is out of memory"};
  }
  return {Cause::kInternal, error.what()};
}

}  // namespace everroad::host
