#pragma once

#include <initializer_list>
#include <ostream>
#include <string>
#include <string_view>

#include <pugixml.hpp>

namespace everroad::output {

struct XmlAttribute {
  /// The text is UTF-8, and may be a user's.
  XmlAttribute(const char* key, std::string_view text);
  /// With all the digits that it needs to be read back exactly.
  XmlAttribute(const char* key, double number);

  const char* name;
  std::string value;
};

using XmlAttributes = std::initializer_list<XmlAttribute>;

pugi::xml_node add_element(pugi::xml_node parent, const char* name, XmlAttributes attributes = {});
void add_attributes(pugi::xml_node element, XmlAttributes attributes);
/// The text is UTF-8, and may be a user's.
void set_text(pugi::xml_node element, std::string_view text);
void write_xml(const pugi::xml_document& document, std::ostream& out);

}  // namespace everroad::output
