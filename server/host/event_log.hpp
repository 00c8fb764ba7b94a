#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>

#include "proto/codec/frame.hpp"

namespace everroad::host {

/// The latest events of a world, serialised, and numbered from 0. It holds [first, end).
class EventLog {
 public:
  explicit EventLog(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  /// Drops the oldest events as needed, but never this one.
  void append(codec::Piece event);
  /// Empties the log, and passes over the numbers of events that nobody could read.
  void skip(std::size_t events);
  void drop_before(std::uint64_t number);

  [[nodiscard]] std::uint64_t first() const { return first_; }
  [[nodiscard]] std::uint64_t end() const { return first_ + events_.size(); }
  [[nodiscard]] const codec::Piece& at(std::uint64_t number) const {
    return events_.at(number - first_);
  }

 private:
  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
  std::uint64_t first_ = 0;
  std::deque<codec::Piece> events_;
};

}  // namespace everroad::host
