// toml++ can write too, but it sorts the keys, and gives a list of tables a header for each entry.

#include "proto/codec/toml.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/reflection.h>

#include "proto/codec/enum_words.hpp"
#include "proto/codec/scenario_wording.hpp"

namespace everroad::codec {
namespace {

using google::protobuf::Message;
using Field = google::protobuf::FieldDescriptor;

constexpr std::size_t kLineLength = 100;

/// In the order of the .proto file.
std::vector<const Field*> set_fields(const Message& message) {
  std::vector<const Field*> fields;
  message.GetReflection()->ListFields(message, &fields);
  std::ranges::sort(fields, {}, &Field::index);
  return fields;
}

auto entries_of(const Message& message, const Field* field) {
  return message.GetReflection()->GetRepeatedFieldRef<Message>(message, field);
}

std::string toml_string(const std::string& text) {
  std::string out = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    const bool is_control = static_cast<unsigned char>(c) < ' ' || c == '\x7f';
    out += is_control ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string(1, c);
  }
  return out + '"';
}

std::string toml_number(double number) {
  // Without its point this would be an integer, and lose its sign.
  return number == 0 && std::signbit(number) ? "-0.0" : fmt::to_string(number);
}

std::string toml_number(std::uint64_t number) {
  const std::string digits = std::to_string(number);
  return std::in_range<std::int64_t>(number) ? digits : toml_string(digits);
}

std::string inline_table(const Message& message);

std::string inline_value(const Message& message, const Field* field) {
  if (field->is_repeated()) {
    std::vector<std::string> entries;
    for (const Message& entry : entries_of(message, field)) entries.push_back(inline_table(entry));
    return fmt::format("[{}]", fmt::join(entries, ", "));
  }
  const google::protobuf::Reflection& from = *message.GetReflection();
  switch (field->cpp_type()) {
    case Field::CPPTYPE_BOOL: return fmt::to_string(from.GetBool(message, field));
    case Field::CPPTYPE_INT32: return std::to_string(from.GetInt32(message, field));
    case Field::CPPTYPE_UINT64: return toml_number(from.GetUInt64(message, field));
    case Field::CPPTYPE_DOUBLE: return toml_number(from.GetDouble(message, field));
    case Field::CPPTYPE_STRING: return toml_string(from.GetString(message, field));
    case Field::CPPTYPE_ENUM: return toml_string(word_of(*from.GetEnum(message, field)));
    case Field::CPPTYPE_MESSAGE: return inline_table(from.GetMessage(message, field));
    default: throw std::logic_error(field->full_name() + " has a type that no setting may have");
  }
}

std::string key_and_value(const Message& message, const Field* field) {
  return field->name() + " = " + inline_value(message, field);
}

std::string inline_table(const Message& message) {
  std::string out;
  for (const Field* field : set_fields(message)) {
    out.append(out.empty() ? "{ " : ", ").append(key_and_value(message, field));
  }
  return out.empty() ? "{}" : out + " }";
}

/// Tables and lists at the top have headers. Below it, only a table that is too long for a line.
bool has_header(const Message& table, const std::string& path, const Field* field) {
  if (field->message_type() == nullptr) return false;
  return path.empty() ||
         (!field->is_repeated() && key_and_value(table, field).size() > kLineLength);
}

void write_header(const std::string& header, std::string& out) {
  out.append(out.empty() ? "" : "\n").append(header).append("\n");
}

/// Its lists come after its other keys, which a long one would hide.
void write_table(const Message& table, const std::string& path, std::string& out) {
  std::vector<const Field*> lists;
  std::vector<const Field*> headed;
  for (const Field* field : set_fields(table)) {
    if (has_header(table, path, field)) {
      headed.push_back(field);
    } else if (field->is_repeated()) {
      lists.push_back(field);
    } else {
      out.append(key_and_value(table, field)).append("\n");
    }
  }
  for (const Field* field : lists) {
    out.append(field->name()).append(" = [\n");
    for (const Message& entry : entries_of(table, field)) {
      out.append("  ").append(inline_table(entry)).append(",\n");
    }
    out.append("]\n");
  }
  for (const Field* field : headed) {
    const std::string inner = key_path(path, field->name());
    if (!field->is_repeated()) {
      write_header("[" + inner + "]", out);
      write_table(table.GetReflection()->GetMessage(table, field), inner, out);
      continue;
    }
    for (const Message& entry : entries_of(table, field)) {
      write_header("[[" + inner + "]]", out);
      write_table(entry, inner, out);
    }
  }
}

}  // namespace

std::string to_toml(const Message& message) {
  std::string out;
  write_table(message, "", out);
  return out;
}

}  // namespace everroad::codec
