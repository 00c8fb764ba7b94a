#pragma once

// Settings, commands and state each list their fields once, in a static member:
//
//   static void fields(auto& self, auto&& visit) {
//     visit("width_m", self.width_m, Range{2.2, 10});
//     visit("driver", self.driver);
//   }
//
// Range checks, the state hash and the protocol's codec all walk those lists, so none of them can
// miss a field. A field is a number, a bool, an enum, a string, a struct with its own list, or an
// optional, vector or variant of those. Each alternative of a variant has a static `kName`.

#include <optional>
#include <variant>
#include <vector>

namespace everroad {

/// The allowed values of a number, or the allowed size of a string or list. Both ends count.
struct Range {
  double min;
  double max;
};

struct IgnoreField {
  void operator()(const auto&... /*field*/) const {}
};

template <typename T>
concept HasFields = requires(T& value) {
  T::fields(value, IgnoreField{});
};

template <typename T>
inline constexpr bool kIsOptional = false;
template <typename T>
inline constexpr bool kIsOptional<std::optional<T>> = true;

template <typename T>
inline constexpr bool kIsVector = false;
template <typename T>
inline constexpr bool kIsVector<std::vector<T>> = true;

template <typename T>
inline constexpr bool kIsVariant = false;
template <typename... T>
inline constexpr bool kIsVariant<std::variant<T...>> = true;

}  // namespace everroad
