#include "proto/codec/json.hpp"

#include <cmath>
#include <concepts>
#include <functional>
#include <iterator>

#include <fmt/format.h>
#include <google/protobuf/descriptor.h>
#include <nlohmann/json.hpp>

namespace everroad::codec {
namespace {

using google::protobuf::Message;
using google::protobuf::Reflection;
using Field = google::protobuf::FieldDescriptor;

void write(const Message& message, std::string& out);

void write(std::integral auto value, std::string& out) {
  fmt::format_to(std::back_inserter(out), "{}", value);
}

// The shortest digits that read back as the same float or double. JSON has no NaN or infinity.
void write(std::floating_point auto value, std::string& out) {
  if (std::isfinite(value)) {
    fmt::format_to(std::back_inserter(out), "{}", value);
  } else {
    out += "null";
  }
}

void write(const std::string& text, std::string& out) {
  out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void write(const google::protobuf::EnumValueDescriptor* value, std::string& out) {
  write(value->name(), out);
}

void write_list(int size, std::string& out, const auto& write_item) {
  out += '[';
  for (int i = 0; i < size; ++i) {
    if (i > 0) out += ',';
    write_item(i);
  }
  out += ']';
}

void write_field(const Message& message, const Field* field, std::string& out) {
  const Reflection& reflection = *message.GetReflection();
  const auto write_with = [&](auto get, auto get_item) {
    if (!field->is_repeated()) return write(std::invoke(get, reflection, message, field), out);
    write_list(reflection.FieldSize(message, field), out,
               [&](int i) { write(std::invoke(get_item, reflection, message, field, i), out); });
  };
  const auto get_message = [](const Reflection& from, auto&... which) -> const Message& {
    return from.GetMessage(which...);
  };
  using R = Reflection;
  switch (field->cpp_type()) {
    case Field::CPPTYPE_BOOL: write_with(&R::GetBool, &R::GetRepeatedBool); break;
    case Field::CPPTYPE_INT32: write_with(&R::GetInt32, &R::GetRepeatedInt32); break;
    case Field::CPPTYPE_INT64: write_with(&R::GetInt64, &R::GetRepeatedInt64); break;
    case Field::CPPTYPE_UINT32: write_with(&R::GetUInt32, &R::GetRepeatedUInt32); break;
    case Field::CPPTYPE_UINT64: write_with(&R::GetUInt64, &R::GetRepeatedUInt64); break;
    case Field::CPPTYPE_FLOAT: write_with(&R::GetFloat, &R::GetRepeatedFloat); break;
    case Field::CPPTYPE_DOUBLE: write_with(&R::GetDouble, &R::GetRepeatedDouble); break;
    case Field::CPPTYPE_ENUM: write_with(&R::GetEnum, &R::GetRepeatedEnum); break;
    case Field::CPPTYPE_STRING: write_with(&R::GetString, &R::GetRepeatedString); break;
    case Field::CPPTYPE_MESSAGE: write_with(get_message, &R::GetRepeatedMessage); break;
  }
}

void write(const Message& message, std::string& out) {
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  out += '{';
  for (int i = 0; i < type.field_count(); ++i) {
    const Field* field = type.field(i);
    if (field->has_presence() && !message.GetReflection()->HasField(message, field)) continue;
    if (out.back() != '{') out += ',';
    out.append("\"").append(field->name()).append("\":");
    write_field(message, field, out);
  }
  out += '}';
}

}  // namespace

std::string to_json(const Message& message) {
  std::string out;
  write(message, out);
  return out;
}

}  // namespace everroad::codec
