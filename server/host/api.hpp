#pragma once

// The calls of the protocol, as any transport makes them: a request's bytes in, and a reply or
// frames out. These return at once, and throw nothing.

#include <memory>
#include <string>

#include <google/protobuf/descriptor.h>

#include "everroad/v1/command.pb.h"
#include "server/host/host.hpp"

namespace everroad::host {

/// Whether it is an edit_spline or a flip_handedness.
bool changes_road(const v1::Command& command);

/// For every method but Watch, and Play, which has play_stream.hpp.
void answer(Host& host, const google::protobuf::MethodDescriptor& method,
            const std::string& request, const std::shared_ptr<Call>& call);

/// The stream lasts while the transport keeps the link.
void watch(Host& host, const std::string& request, const std::shared_ptr<WatchLink>& link);

}  // namespace everroad::host
