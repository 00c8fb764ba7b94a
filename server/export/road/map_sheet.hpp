#pragma once

// A map is the world seen from above, with +X to the right and so +Z down the page. It is drawn in
// the page's pixels: SVG readers work in floats, which would lose a road that is far away.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/export/road/paint.hpp"
#include "server/export/road/xml.hpp"
#include "sim/math/planar.hpp"

namespace everroad::output {

inline constexpr std::string_view kInk = "#262a33";
inline constexpr std::string_view kFaintInk = "#777b84";
inline constexpr std::string_view kPaper = "#f7f6f0";

/// The part of the page that shows the world.
class MapSheet {
 public:
  /// It shows all between those corners, with a margin.
  MapSheet(const Planar& min_m, const Planar& max_m);

  [[nodiscard]] const Planar& size_px() const { return size_px_; }
  [[nodiscard]] double px_per_m() const { return px_per_m_; }
  [[nodiscard]] Planar on_page(const Planar& place_m) const {
    return (place_m - corner_m_) * px_per_m_;
  }
  [[nodiscard]] Planar in_world(const Planar& at) const { return corner_m_ + at / px_per_m_; }

  /// Takes a box for a label or a symbol, unless it would cover another or leave the sheet.
  bool take_room(const Planar& middle, const Planar& half_size);
  /// Puts a label that far beyond `at`, in a direction, if there is room. Says whether it did.
  bool label(pugi::xml_node group, const Planar& at, const Planar& way, double gap_px,
             std::string_view text);

 private:
  double px_per_m_;
  Planar size_px_;
  Planar corner_m_;
  std::vector<bool> taken_;  ///< In small squares, row by row.
};

/// The least of 1, 2, 5, 10, 20 and so on that is at least that long.
double round_length_m(double least_m);
/// In metres or kilometres.
std::string length_text(double length_m);
std::string hex(const Colour& colour);
/// A number as it is written on the page.
std::string px(double value);

pugi::xml_node draw_line(pugi::xml_node parent, std::span<const Planar> points);
pugi::xml_node draw_dot(pugi::xml_node parent, const Planar& at, double radius_px);
/// `way` is a unit vector.
pugi::xml_node draw_arrow(pugi::xml_node parent, const Planar& middle, const Planar& way,
                          double length_px);
/// `at` is on its baseline.
pugi::xml_node draw_text(pugi::xml_node parent, const Planar& at, std::string_view text);

}  // namespace everroad::output
