#include "server/host/event_log.hpp"

#include <utility>

namespace everroad::host {

void EventLog::append(codec::Piece event) {
  bytes_ += event->size();
  events_.push_back(std::move(event));
  while (bytes_ > max_bytes_ && events_.size() > 1) drop_before(first_ + 1);
}

void EventLog::skip(std::size_t events) {
  drop_before(end());
  first_ += events;
}

void EventLog::drop_before(std::uint64_t number) {
  for (; first_ < number; ++first_) {
    bytes_ -= events_.front()->size();
    events_.pop_front();
  }
}

}  // namespace everroad::host
