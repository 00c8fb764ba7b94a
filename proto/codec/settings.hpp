#pragma once

// Copies settings and commands between the core's structs and messages. It walks each struct's
// `fields()` list and finds the message's field of the same name, so a new setting needs a line in
// that list and one in the .proto file, and nothing here. A variant is the oneof of its name.

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

#include "proto/codec/scenario_wording.hpp"
#include "sim/math/fields.hpp"

namespace everroad::codec::settings {

using google::protobuf::Message;
using Field = google::protobuf::FieldDescriptor;

enum class Defaults : std::uint8_t { kWritten, kLeftOut };

/// Whether leaving a field out is an error, since no default would be what its writer meant.
bool is_required(const Field& field);
/// Whether it is written even where defaults are left out.
bool is_spelt_out(const Field& field);

const Field* field_named(const Message& message, std::string_view name);
/// An enum that is set to its unspecified value counts as left out.
bool is_given(const Message& message, const Field* field);
/// The one that is set. Throws InvalidInput if none is.
const Field* chosen_field(const Message& message, std::string_view oneof, const std::string& path);
/// Throws InvalidInput for a field that is unknown, or required and missing.
void check_fields(const Message& message, const std::string& path);

/// The schema's number for a value of one of the core's enums.
template <typename Enum>
int number_of(Enum value) {
  return static_cast<int>(value) + 1;
}
/// The other way. Throws InvalidInput, beginning with `key`, if `type` has no such value.
int core_number(const google::protobuf::EnumDescriptor& type, int number, std::string_view key);

template <HasFields Settings>
void read(const Message& message, const std::string& path, Settings& settings);
template <HasFields Settings>
void write(const Settings& settings, Message& message, Defaults defaults = Defaults::kWritten);

template <typename T>
void read_field(const Message& message, const Field* field, const std::string& path, T& value) {
  const google::protobuf::Reflection& from = *message.GetReflection();
  if constexpr (kIsVector<T>) {
    for (int i = 0; i < from.FieldSize(message, field); ++i) {
      read(from.GetRepeatedMessage(message, field, i), item_path(key_path(path, field->name()), i),
           value.emplace_back());
    }
  } else if (!is_given(message, field)) {
    return;
  } else if constexpr (kIsOptional<T>) {
    read_field(message, field, path, value.emplace());
  } else if constexpr (HasFields<T>) {
    read(from.GetMessage(message, field), key_path(path, field->name()), value);
  } else if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>(core_number(*field->enum_type(), from.GetEnumValue(message, field),
                                       key_path(path, field->name())));
  } else if constexpr (std::is_same_v<T, bool>) {
    value = from.GetBool(message, field);
  } else if constexpr (std::is_same_v<T, int>) {
    value = from.GetInt32(message, field);
  } else if constexpr (std::is_same_v<T, std::uint64_t>) {
    value = from.GetUInt64(message, field);
  } else if constexpr (std::is_same_v<T, double>) {
    value = from.GetDouble(message, field);
  } else {
    value = from.GetString(message, field);
  }
}

template <typename... Choice>
void read_choice(const Message& message, const Field* field, const std::string& path,
                 std::variant<Choice...>& value) {
  ((field->name() == Choice::kName
        ? read_field(message, field, path, value.template emplace<Choice>())
        : void()),
   ...);
}

/// What the message leaves out stays as it is. `path` is the message's, for errors.
template <HasFields Settings>
void read(const Message& message, const std::string& path, Settings& settings) {
  check_fields(message, path);
  Settings::fields(settings, [&]<typename T>(std::string_view name, T& value, auto... /*range*/) {
    if constexpr (kIsVariant<T>) {
      read_choice(message, chosen_field(message, name, path), path, value);
    } else {
      read_field(message, field_named(message, name), path, value);
    }
  });
}

template <typename T>
void write_field(const T& value, const Field* field, Message& message,
                 Defaults defaults = Defaults::kWritten) {
  const google::protobuf::Reflection& to = *message.GetReflection();
  if constexpr (kIsVector<T>) {
    for (const auto& item : value) write(item, *to.AddMessage(&message, field), defaults);
  } else if constexpr (kIsOptional<T>) {
    if (value) write_field(*value, field, message, defaults);
  } else if constexpr (HasFields<T>) {
    write(value, *to.MutableMessage(&message, field), defaults);
  } else if constexpr (std::is_enum_v<T>) {
    to.SetEnumValue(&message, field, number_of(value));
  } else if constexpr (std::is_same_v<T, bool>) {
    to.SetBool(&message, field, value);
  } else if constexpr (std::is_same_v<T, int>) {
    to.SetInt32(&message, field, value);
  } else if constexpr (std::is_same_v<T, std::uint64_t>) {
    to.SetUInt64(&message, field, value);
  } else if constexpr (std::is_same_v<T, double>) {
    to.SetDouble(&message, field, value);
  } else {
    to.SetString(&message, field, value);
  }
}

/// Whether a field that has just been written says no more than leaving it out would.
template <HasFields Settings, typename T>
bool says_nothing(const T& value, const Field* field, const Message& message) {
  if constexpr (kIsVector<T> || kIsOptional<T>) {
    return false;
  } else if constexpr (HasFields<T>) {
    return message.GetReflection()->GetMessage(message, field).ByteSizeLong() == 0;
  } else {
    static const Settings defaults{};
    bool same = false;
    Settings::fields(defaults, [&]<typename U>(std::string_view name, const U& usual, auto...) {
      if constexpr (std::is_same_v<U, T>) same = same || (name == field->name() && value == usual);
    });
    if constexpr (std::is_same_v<T, double>) same = same && (value != 0 || !std::signbit(value));
    return same;
  }
}

template <HasFields Settings>
void write(const Settings& settings, Message& message, Defaults defaults) {
  Settings::fields(settings, [&]<typename T>(std::string_view name, const T& value, auto...) {
    if constexpr (kIsVariant<T>) {
      std::visit(
          [&]<typename Choice>(const Choice& choice) {
            write_field(choice, field_named(message, Choice::kName), message, defaults);
          },
          value);
    } else {
      const Field* field = field_named(message, name);
      write_field(value, field, message, defaults);
      if (defaults == Defaults::kLeftOut && says_nothing<Settings>(value, field, message) &&
          !is_spelt_out(*field)) {
        message.GetReflection()->ClearField(&message, field);
      }
    }
  });
}

}  // namespace everroad::codec::settings
