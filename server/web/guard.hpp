#pragma once

// A browser lets any page open a WebSocket to any address, the user's own machine included. Origin
// tells which page asks. A page can also point its own name at this machine, and so seem to be
// ours: Host gives that away, since it then holds a name that nobody has allowed.

#include <string>
#include <string_view>
#include <vector>

namespace everroad::web {

class Guard {
 public:
  /// "*" allows all. Throws std::invalid_argument for an entry that could never match.
  Guard(const std::vector<std::string>& origins, const std::vector<std::string>& hosts, bool edits);

  /// These take the values of the headers, and a missing header is empty: no browser leaves it out.
  [[nodiscard]] bool allows_host(std::string_view host) const;
  [[nodiscard]] bool allows_origin(std::string_view origin, std::string_view host) const;
  /// Whether those who are let in may also change a road.
  [[nodiscard]] bool allows_edits() const { return edits_; }

 private:
  std::vector<std::string> origins_;
  std::vector<std::string> hosts_;
  bool edits_;
};

}  // namespace everroad::web
