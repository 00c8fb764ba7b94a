#include "server/grpc/conversions.hpp"

#include <string_view>

namespace everroad::rpc {
namespace {

/// A status travels in a header, percent-encoded, and clients refuse headers over 8 KB.
constexpr std::size_t kMaxStatusBytes = 2000;

grpc::StatusCode code_of(host::Cause cause) {
  using enum host::Cause;
  switch (cause) {
    case kInvalidInput: return grpc::INVALID_ARGUMENT;
    case kNotFound:
    case kSeatGone: return grpc::NOT_FOUND;
    case kAlreadyExists: return grpc::ALREADY_EXISTS;
    case kWrongMode: return grpc::FAILED_PRECONDITION;
    case kOverLimit:
    case kFlooding: return grpc::RESOURCE_EXHAUSTED;
    case kCancelled: return grpc::CANCELLED;
    case kShuttingDown: return grpc::UNAVAILABLE;
    case kLeft: return grpc::OK;
    case kStalled: return grpc::DEADLINE_EXCEEDED;
    case kOutdated:
    case kTakenOver: return grpc::ABORTED;
    case kInternal: break;
  }
  return grpc::INTERNAL;
}

}  // namespace

grpc::Status to_status(const host::Failure& failure) {
  const std::string_view message = failure.what();
  return {code_of(failure.cause()), std::string(message.substr(0, kMaxStatusBytes))};
}

std::string to_string(const grpc::ByteBuffer& buffer) {
  grpc::Slice whole;
  if (!buffer.DumpToSingleSlice(&whole).ok()) {
    throw host::Failure(host::Cause::kInvalidInput, "the call has no readable request");
  }
  return {whole.begin(), whole.end()};
}

}  // namespace everroad::rpc
