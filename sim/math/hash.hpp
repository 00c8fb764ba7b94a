#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <type_traits>

#include "sim/math/fields.hpp"

namespace everroad {

static_assert(std::endian::native == std::endian::little, "hashes are of little-endian bytes");

/// Hashes values field by field, so that padding and layout never matter.
class Hasher {
 public:
  template <typename T>
  void add(const T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      if (used_ + sizeof(T) > buffer_.size()) flush();
      std::memcpy(&buffer_[used_], &value, sizeof(T));
      used_ += sizeof(T);
    } else if constexpr (kIsOptional<T>) {
      add(value.has_value());
      if (value) add(*value);
    } else if constexpr (requires { value.use_count(); }) {
      add(value != nullptr);
      if (value) add(*value);
    } else if constexpr (kIsVector<T> || std::is_same_v<T, std::string>) {
      add(std::uint64_t{value.size()});
      for (const auto& element : value) add(element);
    } else {
      T::fields(value, [this](const char* /*name*/, const auto& field, auto... /*range*/) {
        this->add(field);
      });
    }
  }

  std::uint64_t finish() {
    flush();
    return hash_;
  }

 private:
  void flush();

  std::uint64_t hash_ = 0;
  std::size_t used_ = 0;
  std::array<std::byte, 4096> buffer_{};
};

}  // namespace everroad
