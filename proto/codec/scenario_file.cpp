#include "proto/codec/scenario_file.hpp"

#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <limits>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include "proto/codec/enum_words.hpp"
#include "proto/codec/scenario_keys.hpp"
#include "proto/codec/scenario_syntax.hpp"
#include "proto/codec/scenario_wording.hpp"

namespace everroad::codec {
namespace {

using google::protobuf::Message;
using Field = google::protobuf::FieldDescriptor;

// From here on, a decimal may not be the whole number that was written.
constexpr double kFirstInexact = 0x1p53;

std::string describe(const Tree& value) {
  if (value.is_object()) return "{...}";
  if (value.is_array()) return "[...]";
  if (value.is_discarded()) return "a date or time";
  if (value.is_string()) return '"' + printable(value.get_ref<const std::string&>()) + '"';
  if (value.is_number_float()) return fmt::format("{}", value.get<double>());
  return value.dump();
}

// A value in the file, with the full path of its key.
struct Given {
  const Tree& value;
  std::string path;

  [[noreturn]] void refuse(std::string_view allowed) const {
    throw std::invalid_argument(fmt::format("{} = {}: {}", path, describe(value), allowed));
  }

  [[noreturn]] void expected(std::string_view kind) const {
    refuse(fmt::format("must be {}{}", kind, value.is_string() ? ", without quotes" : ""));
  }
};

bool read_bool(const Given& given) {
  if (!given.value.is_boolean()) given.expected("true or false");
  return given.value.get<bool>();
}

std::string read_string(const Given& given) {
  if (!given.value.is_string()) given.expected("text in quotes");
  return given.value.get<std::string>();
}

int read_enum(const Given& given, const google::protobuf::EnumDescriptor& type) {
  const auto* text = given.value.get_ptr<const std::string*>();
  const auto* value = text != nullptr ? find_value(type, *text) : nullptr;
  if (value == nullptr) given.refuse("must be one of \"" + words_of(type, "\", \"") + '"');
  return value->number();
}

double read_double(const Given& given) {
  if (!given.value.is_number()) given.expected("a number");
  const auto number = given.value.get<double>();
  if (!std::isfinite(number)) given.expected("a finite number");
  return number;
}

// The core checks each key's true range, which is narrower than its type's.
template <std::integral Integer>
Integer read_integer(const Given& given) {
  if (!given.value.is_number()) given.expected("a whole number");
  const auto decimal = given.value.get<double>();
  if (!std::isfinite(decimal) || decimal != std::trunc(decimal)) given.expected("a whole number");
  if (std::unsigned_integral<Integer> && decimal < 0) given.refuse("must not be negative");
  using Limits = std::numeric_limits<Integer>;
  if (decimal < Limits::min() || decimal > static_cast<double>(Limits::max())) {
    given.refuse(fmt::format("is far too {}; docs/scenarios.md gives what is allowed",
                             decimal < 0 ? "low" : "large"));
  }
  if (given.value.is_number_float() && decimal >= kFirstInexact) {
    given.expected("a whole number below 2^64, written out in digits");
  }
  return given.value.get<Integer>();
}

// Protobuf's own JSON puts every 64-bit integer in quotes. TOML needs them from 2^63 up, where its
// integers end.
std::uint64_t read_uint64(const Given& given, Syntax syntax) {
  if (const auto* text = given.value.get_ptr<const std::string*>()) {
    std::uint64_t number = 0;
    const char* end = text->data() + text->size();
    const auto [stop, error] = std::from_chars(text->data(), end, number);
    const bool may_be_quoted = syntax == Syntax::kJson || !std::in_range<std::int64_t>(number);
    if (error == std::errc{} && stop == end && may_be_quoted) return number;
  }
  return read_integer<std::uint64_t>(given);
}

// Fills a message from a tree, by the names and types of the message's fields.
struct Reader {
  const google::protobuf::Descriptor& top;
  Syntax syntax;

  void read_table(const Given& table, Message& message) const {
    if (!table.value.is_object()) {
      table.refuse("must be a table, with keys from: " + field_names(*message.GetDescriptor()));
    }
    for (const auto& [key, value] : table.value.get_ref<const Tree::object_t&>()) {
      const Given given{value, key_path(table.path, key.empty() ? "\"\"" : printable(key))};
      const Field* field = message.GetDescriptor()->FindFieldByName(key);
      if (field == nullptr) given.refuse(explain_unknown_key(key, *message.GetDescriptor(), top));
      if (const auto* oneof = field->real_containing_oneof()) {
        if (const Field* other = message.GetReflection()->GetOneofFieldDescriptor(message, oneof)) {
          given.refuse(fmt::format("cannot go with {}; give one of: {}", other->name(),
                                   field_names(*oneof)));
        }
      }
      field->is_repeated() ? read_list(given, message, field) : read_value(given, message, field);
    }
  }

  void read_list(const Given& list, Message& message, const Field* field) const {
    if (!list.value.is_array()) {
      const bool toml = syntax == Syntax::kToml;
      // A header cannot name an entry of another list.
      if (toml && list.path.find('[') == std::string::npos) {
        list.refuse(fmt::format("must be a list of tables, each headed [[{}]]", list.path));
      }
      list.refuse(fmt::format("must be a list of {}, with keys from: {}",
                              toml ? "tables" : "objects", field_names(*field->message_type())));
    }
    for (std::size_t i = 0; i < list.value.size(); ++i) {
      read_table({list.value[i], item_path(list.path, i)},
                 *message.GetReflection()->AddMessage(&message, field));
    }
  }

  void read_value(const Given& given, Message& message, const Field* field) const {
    const google::protobuf::Reflection& to = *message.GetReflection();
    switch (field->cpp_type()) {
      case Field::CPPTYPE_BOOL: to.SetBool(&message, field, read_bool(given)); break;
      case Field::CPPTYPE_INT32: to.SetInt32(&message, field, read_integer<int>(given)); break;
      case Field::CPPTYPE_UINT64: to.SetUInt64(&message, field, read_uint64(given, syntax)); break;
      case Field::CPPTYPE_DOUBLE: to.SetDouble(&message, field, read_double(given)); break;
      case Field::CPPTYPE_STRING: to.SetString(&message, field, read_string(given)); break;
      case Field::CPPTYPE_ENUM:
        to.SetEnumValue(&message, field, read_enum(given, *field->enum_type()));
        break;
      case Field::CPPTYPE_MESSAGE: read_table(given, *to.MutableMessage(&message, field)); break;
      default: throw std::logic_error(field->full_name() + " has a type that no setting may have");
    }
  }
};

template <typename Top>
Top parse(std::string_view text) {
  Top message;
  Reader{*Top::descriptor(), syntax_of(text)}.read_table({parse_tree(text), ""}, message);
  return message;
}

// Stops once it has more than is allowed, so that an endless file is refused as a long one is.
std::string read_start_of(const std::filesystem::path& path) {
  std::string text;
  std::ifstream file(path, std::ios::binary);
  for (std::array<char, BUFSIZ> piece{}; file && text.size() <= kMaxScenarioBytes;) {
    text.append(piece.data(), file.read(piece.data(), std::ssize(piece)).gcount());
  }
  if (!file.is_open() || file.bad()) {
    throw std::invalid_argument("cannot be read: " + std::generic_category().message(errno));
  }
  return text;
}

}  // namespace

v1::Scenario read_scenario_file(const std::filesystem::path& path) {
  try {
    return parse_scenario(read_start_of(path));
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("{}: {}", path.string(), error.what()));
  }
}

v1::Scenario parse_scenario(std::string_view text) {
  return parse<v1::Scenario>(text);
}

v1::Command parse_command(std::string_view text) {
  return parse<v1::Command>(text);
}

v1::SplineEdit parse_edit(std::string_view text) {
  return parse<v1::SplineEdit>(text);
}

}  // namespace everroad::codec
