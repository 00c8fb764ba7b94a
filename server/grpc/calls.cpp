#include "server/grpc/calls.hpp"

#include <string_view>
#include <vector>

#include "server/host/api.hpp"

namespace everroad::rpc {
namespace {

/// A status travels in a header, percent-encoded, and clients refuse headers over 8 KB.
constexpr std::size_t kMaxStatusBytes = 2000;

grpc::StatusCode code_of(host::Cause cause) {
  using enum host::Cause;
  switch (cause) {
    case kInvalidInput: return grpc::INVALID_ARGUMENT;
    case kNotFound: return grpc::NOT_FOUND;
    case kAlreadyExists: return grpc::ALREADY_EXISTS;
    case kWrongMode: return grpc::FAILED_PRECONDITION;
    case kOverLimit: return grpc::RESOURCE_EXHAUSTED;
    case kCancelled: return grpc::CANCELLED;
    case kShuttingDown: return grpc::UNAVAILABLE;
    case kInternal: break;
  }
  return grpc::INTERNAL;
}

grpc::Status to_status(const host::Failure& failure) {
  const std::string_view message = failure.what();
  return {code_of(failure.cause()), std::string(message.substr(0, kMaxStatusBytes))};
}

/// Lends gRPC the piece's own bytes.
grpc::Slice to_slice(const codec::Piece& piece) {
  const auto release = [](void* held) { delete static_cast<codec::Piece*>(held); };
  return {const_cast<char*>(piece->data()), piece->size(), release, new codec::Piece(piece)};
}

grpc::ByteBuffer to_buffer(const host::Frame& frame) {
  std::vector<grpc::Slice> slices;
  slices.reserve(frame.pieces.size());
  for (const codec::Piece& piece : frame.pieces) slices.push_back(to_slice(piece));
  return {slices.data(), slices.size()};
}

std::string to_string(const grpc::ByteBuffer& buffer) {
  grpc::Slice whole;
  if (!buffer.DumpToSingleSlice(&whole).ok()) {
    throw host::Failure(host::Cause::kInvalidInput, "the call has no readable request");
  }
  return {whole.begin(), whole.end()};
}

}  // namespace

void UnaryCall::start(const Route<Replier>& route, const grpc::ByteBuffer& request) {
  host::answer(*route.host, *route.method, to_string(request), shared_from_this());
}

void UnaryCall::reply(const google::protobuf::Message& response) {
  const grpc::Slice bytes(response.SerializeAsString());
  responder().Finish(grpc::ByteBuffer(&bytes, 1), grpc::Status::OK, finished());
}

void UnaryCall::fail(const host::Failure& failure) {
  responder().FinishWithError(to_status(failure), finished());
}

void WatchCall::start(const Route<Writer>& route, const grpc::ByteBuffer& request) {
  host::watch(*route.host, to_string(request), shared_from_this());
}

void WatchCall::send(host::Frame frame) {
  const std::scoped_lock lock(mutex_);
  if (ending_) return;
  backlog_bytes_ += frame.bytes;
  frames_.push_back(std::move(frame));
  if (frames_.size() == 1) write_next();
}

void WatchCall::fail(const host::Failure& failure) {
  const std::scoped_lock lock(mutex_);
  if (ending_) return;
  ending_ = to_status(failure);
  if (frames_.empty()) write_next();
}

void WatchCall::write_next() {
  if (!frames_.empty()) {
    responder().Write(
        to_buffer(frames_.front()),
        written_.then([self = shared_from_this()](bool ok) { self->on_written(ok); }));
  } else if (ending_) {
    responder().Finish(*ending_, finished());
  }
}

void WatchCall::on_written(bool ok) {
  const std::scoped_lock lock(mutex_);
  backlog_bytes_ -= frames_.front().bytes;
  frames_.pop_front();
  if (!ok) {
    frames_.clear();
    ending_ = grpc::Status::CANCELLED;
  }
  write_next();
}

}  // namespace everroad::rpc
