#pragma once

// What the viewer's editor needs of the API, which a browser cannot reach by gRPC. The body of a
// POST to /api/METHOD is that method's request, and the answer is its response or a line of text.

#include <string_view>

#include "server/web/routes.hpp"

namespace everroad::web {

/// `respond` is called at once or later, on the web server's thread.
void serve_call(std::string_view method, const std::string& request, Site& site, Respond respond);

}  // namespace everroad::web
