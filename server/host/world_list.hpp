#pragma once

#include <memory>

#include "server/host/host.hpp"

namespace everroad::host {

/// Asks each world on its own thread, and replies with a ListWorldsResponse after the last.
void list_worlds(Host& host, const std::shared_ptr<Call>& call);

}  // namespace everroad::host
