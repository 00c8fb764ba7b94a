#pragma once

#include <string>
#include <string_view>

#include <google/protobuf/descriptor.h>

namespace everroad::codec {

/// What to tell someone who wrote `key` in `table`, which has no such key: the nearest that it has,
/// the tables under `top` that do have it, and all that it allows.
std::string explain_unknown_key(std::string_view key, const google::protobuf::Descriptor& table,
                                const google::protobuf::Descriptor& top);

}  // namespace everroad::codec
