#pragma once

#include <functional>

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/span_body.hpp>
#include <boost/beast/http/string_body.hpp>

#include "server/web/site.hpp"

namespace everroad::web {

using Request = boost::beast::http::request<boost::beast::http::string_body>;

/// A response that lends its body, so that a crowd that fetches the viewer copies none of it.
struct Page {
  boost::beast::http::response<boost::beast::http::span_body<const char>> response;
  std::shared_ptr<const std::string> text;  ///< Holds the body, unless that is part of the program.
};

using Respond = std::function<void(Page)>;

Page page_of(boost::beast::http::status code, std::string body, const char* content_type);
Page plain_page(boost::beast::http::status code, std::string_view explanation = "");

/// Calls one of the two, at once or later, on the web server's thread.
void route(const Request& request, Site& site, const Respond& respond,
           const std::function<void()>& upgrade);

}  // namespace everroad::web
