#pragma once

// Fills a request's fields from a command line, by reflection.

#include <optional>
#include <string>

#include <google/protobuf/message.h>

#include "clients/cpp/ctl/subcommands.hpp"

namespace everroad::ctl {

/// What help shows as the field's value: N, X,Y,Z and so on. A bool has `words`.
std::string value_name(const google::protobuf::FieldDescriptor& field,
                       const std::optional<Words>& words);

/// A list gains an item. Throws std::invalid_argument, which names `option`, if the text does not
/// fit the field, or if another field of its oneof is set.
void set_field(google::protobuf::Message& message, const google::protobuf::FieldDescriptor& field,
               const std::optional<Words>& words, const std::string& option,
               const std::string& text);

}  // namespace everroad::ctl
