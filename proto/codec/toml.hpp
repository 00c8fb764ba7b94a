#pragma once

#include <string>

#include <google/protobuf/message.h>

namespace everroad::codec {

/// The fields that are set in a scenario, laid out for people: a list's entries each on a line of
/// their own, and numbers in the fewest digits that read back as the same bits.
std::string to_toml(const google::protobuf::Message& message);

}  // namespace everroad::codec
