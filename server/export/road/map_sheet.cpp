#include "server/export/road/map_sheet.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>
#include <glm/common.hpp>

#include "server/export/road/decimal.hpp"

namespace everroad::output {
namespace {

constexpr double kLongSidePx = 1000;
constexpr double kMarginPx = 90;
constexpr Planar kLeastSheetPx{860, 320};
constexpr double kSquarePx = 6;
/// Of a letter in a label, on average.
constexpr Planar kLetterPx{6.8, 12};

int squares(double length_px) {
  return static_cast<int>(length_px / kSquarePx);
}

std::string listed(std::span<const Planar> points) {
  std::string text;
  for (const Planar& point : points) {
    if (!text.empty()) text += ' ';
    text += px(point.x);
    text += ',';
    text += px(point.y);
  }
  return text;
}

}  // namespace

MapSheet::MapSheet(const Planar& min_m, const Planar& max_m)
    : px_per_m_(kLongSidePx / std::max(max_m.x - min_m.x, max_m.y - min_m.y)),
      size_px_(glm::max(glm::round((max_m - min_m) * px_per_m_) + 2 * kMarginPx, kLeastSheetPx)),
      corner_m_((min_m + max_m - size_px_ / px_per_m_) / 2.0),
      taken_((squares(size_px_.x) + 1) * (squares(size_px_.y) + 1)) {}

bool MapSheet::take_room(const Planar& middle, const Planar& half_size) {
  const Planar low = middle - half_size;
  const Planar high = middle + half_size;
  if (low.x < 0 || low.y < 0 || high.x > size_px_.x || high.y > size_px_.y) return false;

  const int columns = squares(size_px_.x) + 1;
  std::vector<int> wanted;
  for (int row = squares(low.y); row <= squares(high.y); ++row) {
    for (int column = squares(low.x); column <= squares(high.x); ++column) {
      if (taken_[row * columns + column]) return false;
      wanted.push_back(row * columns + column);
    }
  }
  for (const int square : wanted) taken_[square] = true;
  return true;
}

bool MapSheet::label(pugi::xml_node group, const Planar& at, const Planar& way, double gap_px,
                     std::string_view text) {
  const auto starts_letter = [](char byte) { return (byte & 0xc0) != 0x80; };
  const Planar half = kLetterPx * Planar(std::ranges::count_if(text, starts_letter), 1) / 2.0;
  const Planar middle = at + way * (gap_px + glm::dot(glm::abs(way), half));
  if (!take_room(middle, half)) return false;
  draw_text(group, middle + Planar(0, kLetterPx.y / 3), text);
  return true;
}

double round_length_m(double least_m) {
  const double power = std::pow(10, std::floor(std::log10(least_m)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least_m) return factor * power;
  }
  return 10 * power;
}

std::string length_text(double length_m) {
  const bool kilometres = std::abs(length_m) >= 1000;
  std::array<char, kMaxDecimalChars> text{};
  char* end = kilometres ? write_decimal<3>(text.data(), length_m / 1000)
                         : write_decimal<2>(text.data(), length_m);
  return std::string(text.data(), end) + (kilometres ? " km" : " m");
}

std::string hex(const Colour& colour) {
  const glm::ivec3 whole(colour);
  return fmt::format("#{:02x}{:02x}{:02x}", whole.x, whole.y, whole.z);
}

std::string px(double value) {
  std::array<char, kMaxDecimalChars> text{};
  return {text.data(), write_decimal<3>(text.data(), value)};
}

pugi::xml_node draw_line(pugi::xml_node parent, std::span<const Planar> points) {
  return add_element(parent, "polyline", {{"points", listed(points)}});
}

pugi::xml_node draw_dot(pugi::xml_node parent, const Planar& at, double radius_px) {
  return add_element(parent, "circle", {{"cx", px(at.x)}, {"cy", px(at.y)}, {"r", radius_px}});
}

pugi::xml_node draw_arrow(pugi::xml_node parent, const Planar& middle, const Planar& way,
                          double length_px) {
  // From the tip, as shares of the length: ahead, and to the left.
  std::array<Planar, 7> outline{{{0.5, 0},
                                 {0.05, 0.2},
                                 {0.05, 0.06},
                                 {-0.5, 0.06},
                                 {-0.5, -0.06},
                                 {0.05, -0.06},
                                 {0.05, -0.2}}};
  for (Planar& corner : outline) {
    corner = middle + (way * corner.x + left_of(way) * corner.y) * length_px;
  }
  return add_element(parent, "polygon", {{"points", listed(outline)}});
}

pugi::xml_node draw_text(pugi::xml_node parent, const Planar& at, std::string_view text) {
  const pugi::xml_node element = add_element(parent, "text", {{"x", px(at.x)}, {"y", px(at.y)}});
  set_text(element, text);
  return element;
}

}  // namespace everroad::output
