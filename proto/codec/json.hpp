#pragma once

#include <string>

#include <google/protobuf/message.h>

namespace everroad::codec {

/// One line, with the .proto field names. Unlike protobuf's own JSON, 64-bit integers are numbers.
/// Zeros and empty lists are printed; a message, `optional` or oneof field only if it is set.
std::string to_json(const google::protobuf::Message& message);

}  // namespace everroad::codec
