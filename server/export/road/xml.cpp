#include "server/export/road/xml.hpp"

#include <new>

#include <fmt/compile.h>

namespace everroad::output {
namespace {

/// XML has no way at all to write most control characters, U+FFFE or U+FFFF.
std::string writable(std::string_view text) {
  constexpr std::string_view kReplacement = "\uFFFD";
  std::string result;
  for (const char byte : text) {
    if (static_cast<unsigned char>(byte) < ' ' && byte != '\t' && byte != '\n') {
      result += kReplacement;
      continue;
    }
    result += byte;
    if (result.ends_with("\xef\xbf\xbe") || result.ends_with("\xef\xbf\xbf")) {
      result.back() = kReplacement.back();
    }
  }
  return result;
}

/// pugixml does not throw, and would go on without the part that it had no memory for.
void check_added(bool added) {
  if (!added) throw std::bad_alloc();
}

}  // namespace

XmlAttribute::XmlAttribute(const char* key, std::string_view text)
    : name(key), value(writable(text)) {}

XmlAttribute::XmlAttribute(const char* key, double number)
    : name(key), value(fmt::format(FMT_COMPILE("{}"), number == 0 ? 0 : number)) {}

pugi::xml_node add_element(pugi::xml_node parent, const char* name, XmlAttributes attributes) {
  const pugi::xml_node element = parent.append_child(name);
  check_added(!element.empty());
  add_attributes(element, attributes);
  return element;
}

void add_attributes(pugi::xml_node element, XmlAttributes attributes) {
  for (const auto& [name, value] : attributes) {
    check_added(element.append_attribute(name).set_value(value.c_str()));
  }
}

void set_text(pugi::xml_node element, std::string_view text) {
  check_added(element.text().set(writable(text).c_str()));
}

void write_xml(const pugi::xml_document& document, std::ostream& out) {
  out << R"(<?xml version="1.0" encoding="UTF-8"?>)" << '\n';
  document.save(out, " ", pugi::format_indent | pugi::format_no_declaration);
}

}  // namespace everroad::output
