#include "server/web/guard.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/asio/ip/address.hpp>

namespace everroad::web {
namespace {

constexpr std::string_view kAll = "*";

std::string lower_case(std::string_view text) {
  return boost::algorithm::to_lower_copy(std::string(text));
}

bool is_listed(const std::vector<std::string>& list, std::string_view value) {
  return std::ranges::any_of(list, [&](const auto& one) { return one == value || one == kAll; });
}

/// Without the port, or the brackets of an IPv6 address.
std::string name_in(std::string_view host) {
  if (host.starts_with('[')) return std::string(host.substr(1, host.find(']') - 1));
  return lower_case(host.substr(0, host.find(':')));
}

bool is_ip_address(const std::string& name) {
  boost::system::error_code error;
  boost::asio::ip::make_address(name, error);
  return !error;
}

/// As a browser writes it.
std::string origin_entry(std::string_view text) {
  std::string origin = lower_case(text);
  if (origin == kAll || origin == "null") return origin;
  if (origin.ends_with('/')) origin.pop_back();
  const std::size_t scheme = origin.find("://");
  if (scheme == 0 || scheme == std::string::npos ||
      origin.find_first_of("/?#*, ", scheme + 3) != std::string::npos || origin.ends_with('/')) {
    throw std::invalid_argument(fmt::format(
        "--allow-origin {:?}: must be SCHEME://HOST[:PORT], such as http://localhost:5173, or *",
        text));
  }
  if ((origin.starts_with("http:") && origin.ends_with(":80")) ||
      (origin.starts_with("https:") && origin.ends_with(":443"))) {
    origin.erase(origin.rfind(':'));
  }
  return origin;
}

std::string host_entry(std::string_view text) {
  if (text != kAll && (text.empty() || text.find_first_of(":/?#*, ") != std::string_view::npos)) {
    throw std::invalid_argument(fmt::format(
        "--allow-host {:?}: must be a name with no port, such as game.example, or *", text));
  }
  return lower_case(text);
}

}  // namespace

Guard::Guard(const std::vector<std::string>& origins, const std::vector<std::string>& hosts,
             bool edits)
    : edits_(edits) {
  for (const std::string& origin : origins) origins_.push_back(origin_entry(origin));
  for (const std::string& host : hosts) hosts_.push_back(host_entry(host));
}

// No other site can have an IP address or "localhost" lead here from one of its own pages.
bool Guard::allows_host(std::string_view host) const {
  const std::string name = name_in(host);
  return host.empty() || name == "localhost" || is_ip_address(name) || is_listed(hosts_, name);
}

bool Guard::allows_origin(std::string_view origin, std::string_view host) const {
  const std::string page = lower_case(origin);
  const std::string own = lower_case(host);
  return page.empty() || page == "http://" + own || page == "https://" + own ||
         is_listed(origins_, page);
}

}  // namespace everroad::web
