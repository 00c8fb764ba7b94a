#pragma once

#include <string>

#include <google/protobuf/message.h>

namespace everroad::codec {

/// Throws InvalidInput if the bytes are malformed, or hold a field, at any depth, that this version
/// does not know. To ignore it would be to do something else than the client asked for.
void read_request(const std::string& bytes, google::protobuf::Message& request);

template <typename Request>
Request read_request(const std::string& bytes) {
  Request request;
  read_request(bytes, request);
  return request;
}

}  // namespace everroad::codec
