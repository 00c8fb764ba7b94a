#include "clients/cpp/ctl/fields.hpp"

#include <algorithm>
#include <stdexcept>

#include "everroad/v1/geometry.pb.h"
#include "proto/codec/argument.hpp"

namespace everroad::ctl {
namespace {

using codec::parse_field;
using Field = google::protobuf::FieldDescriptor;

v1::Vector3 parse_point(const std::string& option, const std::string& text) {
  if (std::ranges::count(text, ',') != 2) {
    throw std::invalid_argument(option + " " + text + ": must be X,Y,Z, such as 0,0,250");
  }
  const std::size_t first = text.find(',');
  const std::size_t second = text.rfind(',');
  v1::Vector3 point;
  point.set_x(parse_field<double>(option, text.substr(0, first)));
  point.set_y(parse_field<double>(option, text.substr(first + 1, second - first - 1)));
  point.set_z(parse_field<double>(option, text.substr(second + 1)));
  return point;
}

}  // namespace

std::string value_name(const Field& field) {
  switch (field.cpp_type()) {
    case Field::CPPTYPE_MESSAGE: return "X,Y,Z";
    case Field::CPPTYPE_DOUBLE: return "NUMBER";
    case Field::CPPTYPE_STRING: return "TEXT";
    default: return "N";
  }
}

void set_field(google::protobuf::Message& message, const Field& field, const std::string& option,
               const std::string& text) {
  const google::protobuf::Reflection& to = *message.GetReflection();
  if (const auto* oneof = field.real_containing_oneof(); oneof && to.HasOneof(message, oneof)) {
    throw std::invalid_argument(option + " does not go with a " +
                                to.GetOneofFieldDescriptor(message, oneof)->name() + ": give one");
  }
  switch (field.cpp_type()) {
    case Field::CPPTYPE_INT32:
      to.SetInt32(&message, &field, parse_field<std::int32_t>(option, text));
      break;
    case Field::CPPTYPE_INT64:
      to.SetInt64(&message, &field, parse_field<std::int64_t>(option, text));
      break;
    case Field::CPPTYPE_UINT64:
      to.SetUInt64(&message, &field, parse_field<std::uint64_t>(option, text));
      break;
    case Field::CPPTYPE_DOUBLE:
      to.SetDouble(&message, &field, parse_field<double>(option, text));
      break;
    case Field::CPPTYPE_STRING: to.SetString(&message, &field, text); break;
    case Field::CPPTYPE_MESSAGE:
      to.MutableMessage(&message, &field)->CopyFrom(parse_point(option, text));
      break;
    default: throw std::logic_error(field.full_name() + " cannot be given on a command line");
  }
}

}  // namespace everroad::ctl
