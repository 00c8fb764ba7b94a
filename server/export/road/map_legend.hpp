#pragma once

#include "server/export/road/map_sheet.hpp"
#include "sim/world/survey.hpp"

namespace everroad::output {

inline constexpr double kLegendHeightPx = 190;

inline constexpr std::string_view kForwardColour = "#1f6fd0";
inline constexpr std::string_view kOncomingColour = "#d9730d";
inline constexpr std::string_view kPointColour = "#c2277d";
inline constexpr std::string_view kAttachmentColour = "#12806a";

/// Such as "Closed spline, 1.6 km".
std::string title_of(const Survey& survey);

/// Below the sheet: the road's figures, a key, a scale bar, and a short piece of it from close by.
void draw_legend(pugi::xml_node parent, const Survey& survey, const MapSheet& sheet);

}  // namespace everroad::output
