#include "server/host/peer.hpp"

#include "everroad/v1/play.pb.h"
#include "server/host/limits.hpp"

namespace everroad::host {
namespace {

/// Leaves room for the tags and lengths around it.
constexpr std::size_t kPartBytes = kMaxPlayResponseBytes - 16;

v1::EndReason reason_of(Cause cause) {
  using enum Cause;
  switch (cause) {
    case kLeft: return v1::END_REASON_LEFT;
    case kInvalidInput:
    case kAlreadyExists:
    case kOutdated:
    case kWrongMode: return v1::END_REASON_INVALID;
    case kNotFound: return v1::END_REASON_NOT_FOUND;
    case kOverLimit: return v1::END_REASON_FULL;
    case kFlooding: return v1::END_REASON_FLOODING;
    case kStalled: return v1::END_REASON_STALLED;
    case kTakenOver: return v1::END_REASON_TAKEN_OVER;
    case kSeatGone: return v1::END_REASON_SEAT_GONE;
    case kShuttingDown: return v1::END_REASON_SHUTTING_DOWN;
    case kCancelled:
    case kInternal: break;
  }
  return v1::END_REASON_INTERNAL;
}

}  // namespace

void PlayLink::send(std::string_view response) {
  if (response.size() <= kMaxPlayResponseBytes) {
    write(response);
    return;
  }
  v1::PlayResponse piece;
  for (std::size_t from = 0; from < response.size(); from += kPartBytes) {
    piece.mutable_part()->mutable_data()->assign(response.substr(from, kPartBytes));
    piece.mutable_part()->set_last(from + kPartBytes >= response.size());
    write(piece.SerializeAsString());
  }
}

void PlayLink::count_answer(std::size_t bytes) {
  unread_answer_bytes_ = backlog_bytes() < kMaxUnreadBytes ? 0 : unread_answer_bytes_ + bytes;
  if (unread_answer_bytes_ <= kMaxUnreadBytes) return;
  throw Failure(Cause::kStalled, "the client goes on asking, but does not read the answers");
}

void PlayLink::fail(const Failure& failure) {
  v1::PlayResponse response;
  response.mutable_ending()->set_reason(reason_of(failure.cause()));
  response.mutable_ending()->set_message(failure.what());
  send(response);
  close(failure);
}

}  // namespace everroad::host
