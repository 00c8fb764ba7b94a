#include "proto/codec/request.hpp"

#include <vector>

#include "proto/codec/settings.hpp"
#include "sim/math/invalid_input.hpp"

namespace everroad::codec {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

void check_all_fields(const Message& message, const std::string& path) {
  settings::check_fields(message, path);
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    if (field->message_type() == nullptr) continue;
    const std::string inner = key_path(path, field->name());
    if (!field->is_repeated()) {
      check_all_fields(reflection.GetMessage(message, field), inner);
      continue;
    }
    for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
      check_all_fields(reflection.GetRepeatedMessage(message, field, i), item_path(inner, i));
    }
  }
}

}  // namespace

void read_request(const std::string& bytes, Message& request) {
  if (!request.ParseFromString(bytes)) {
    throw InvalidInput("the request is not a well-formed " + request.GetTypeName());
  }
  check_all_fields(request, "");
}

}  // namespace everroad::codec
