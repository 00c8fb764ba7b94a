#include "clients/cpp/ctl/fields.hpp"

#include <algorithm>
#include <stdexcept>

#include "everroad/v1/player.pb.h"
#include "everroad/v1/spline.pb.h"
#include "proto/codec/argument.hpp"
#include "proto/codec/enum_words.hpp"

namespace everroad::ctl {
namespace {

using codec::parse_field;
using Field = google::protobuf::FieldDescriptor;

/// Numbers with commas between them, for each of the message's fields in turn.
void set_numbers(google::protobuf::Message& message, const std::string& form,
                 const std::string& option, const std::string& text) {
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  if (std::ranges::count(text, ',') + 1 != type.field_count()) {
    codec::refuse_argument(option, text, "must be " + form + ": numbers with commas between them");
  }
  std::size_t from = 0;
  for (int i = 0; i < type.field_count(); ++i) {
    const std::string number = text.substr(from, text.find(',', from) - from);
    message.GetReflection()->SetDouble(&message, type.field(i),
                                       parse_field<double>(option, number));
    from += number.size() + 1;
  }
}

bool parse_bool(const Words& words, const std::string& option, const std::string& text) {
  if (text == words.yes || text == words.no) return text == words.yes;
  codec::refuse_argument(option, text, "must be " + words.yes + " or " + words.no);
}

v1::Property parse_property(const std::string& option, const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) {
    codec::refuse_argument(option, text, "must be NAME=VALUE, such as colour=red");
  }
  v1::Property property;
  property.set_name(text.substr(0, equals));
  property.set_value(text.substr(equals + 1));
  return property;
}

bool holds_properties(const Field& field) {
  return field.message_type() == v1::Property::descriptor();
}

int parse_word(const Field& field, const std::string& option, const std::string& text) {
  if (const auto* value = codec::find_value(*field.enum_type(), text)) return value->number();
  codec::refuse_argument(option, text, "must be one of " + codec::words_of(*field.enum_type()));
}

}  // namespace

std::string value_name(const Field& field, const std::optional<Words>& words) {
  switch (field.cpp_type()) {
    case Field::CPPTYPE_MESSAGE:
      if (field.message_type() == v1::Placement::descriptor()) return "X,Y,Z,TURN";
      return holds_properties(field) ? "NAME=VALUE" : "X,Y,Z";
    case Field::CPPTYPE_BOOL: return words.value().yes + "|" + words.value().no;
    case Field::CPPTYPE_ENUM: return codec::words_of(*field.enum_type(), "|");
    case Field::CPPTYPE_DOUBLE: return "NUMBER";
    case Field::CPPTYPE_STRING: return "TEXT";
    default: return "N";
  }
}

void set_field(google::protobuf::Message& message, const Field& field,
               const std::optional<Words>& words, const std::string& option,
               const std::string& text) {
  const google::protobuf::Reflection& to = *message.GetReflection();
  if (const auto* oneof = field.real_containing_oneof(); oneof && to.HasOneof(message, oneof)) {
    throw std::invalid_argument(option + " does not go with a " +
                                to.GetOneofFieldDescriptor(message, oneof)->name() + ": give one");
  }
  switch (field.cpp_type()) {
    case Field::CPPTYPE_BOOL:
      to.SetBool(&message, &field, parse_bool(words.value(), option, text));
      break;
    case Field::CPPTYPE_INT32:
      to.SetInt32(&message, &field, parse_field<std::int32_t>(option, text));
      break;
    case Field::CPPTYPE_INT64:
      to.SetInt64(&message, &field, parse_field<std::int64_t>(option, text));
      break;
    case Field::CPPTYPE_UINT32:
      to.SetUInt32(&message, &field, parse_field<std::uint32_t>(option, text));
      break;
    case Field::CPPTYPE_UINT64:
      to.SetUInt64(&message, &field, parse_field<std::uint64_t>(option, text));
      break;
    case Field::CPPTYPE_DOUBLE:
      to.SetDouble(&message, &field, parse_field<double>(option, text));
      break;
    case Field::CPPTYPE_STRING: to.SetString(&message, &field, text); break;
    case Field::CPPTYPE_ENUM:
      to.SetEnumValue(&message, &field, parse_word(field, option, text));
      break;
    case Field::CPPTYPE_MESSAGE:
      if (holds_properties(field)) {
        to.AddMessage(&message, &field)->CopyFrom(parse_property(option, text));
      } else {
        set_numbers(*to.MutableMessage(&message, &field), value_name(field, words), option, text);
      }
      break;
    default: throw std::logic_error(field.full_name() + " cannot be given on a command line");
  }
}

}  // namespace everroad::ctl
