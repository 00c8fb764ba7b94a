#include "server/export/road/xodr.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/export/road/paint.hpp"
#include "server/export/road/reference_line.hpp"
#include "server/export/road/xml.hpp"

namespace everroad::output {
namespace {

using pugi::xml_node;

constexpr int kRoadId = 1;
constexpr double kBarrierHeightM = 0.8;

void add_polynomial(xml_node parent, const char* name, XmlAttribute start,
                    const Polynomial& terms) {
  add_element(
      parent, name,
      {std::move(start), {"a", terms[0]}, {"b", terms[1]}, {"c", terms[2]}, {"d", terms[3]}});
}

void add_loop_links(xml_node road) {
  const xml_node link = add_element(road, "link");
  const auto add = [&](const char* name, const char* contact) {
    add_element(link, name,
                {{"elementType", "road"}, {"elementId", kRoadId}, {"contactPoint", contact}});
  };
  add("predecessor", "end");
  add("successor", "start");
}

void add_shape(xml_node road, const ReferenceLine& line) {
  const xml_node plan = add_element(road, "planView");
  for (const auto& [s_m, length_m, start, heading, u, v] : line.curves()) {
    const xml_node geometry = add_element(
        plan, "geometry",
        {{"s", s_m}, {"x", start.x}, {"y", start.y}, {"hdg", heading}, {"length", length_m}});
    const xml_node cubic = add_element(geometry, "paramPoly3", {{"pRange", "normalized"}});
    add_attributes(cubic, {{"aU", u[0]}, {"bU", u[1]}, {"cU", u[2]}, {"dU", u[3]}});
    add_attributes(cubic, {{"aV", v[0]}, {"bV", v[1]}, {"cV", v[2]}, {"dV", v[3]}});
  }
  const xml_node profile = add_element(road, "elevationProfile");
  for (const auto& [s_m, height] : line.elevations()) {
    add_polynomial(profile, "elevation", {"s", s_m}, height);
  }
}

/// The line along a lane's outer edge.
struct RoadMark {
  std::string_view type = "none";
  std::string_view colour = "white";
};

struct XodrLane {
  std::string_view type;
  double width_m;
  RoadMark mark;
};

RoadMark centre_mark(const LaneSettings& lanes) {
  const Divider divider = divider_of(lanes);
  if (divider == Divider::kDashedLine) return {"broken", "yellow"};
  if (divider == Divider::kDoubleLine) return {"solid solid", "yellow"};
  return {divider == Divider::kNone ? "solid" : "none"};
}

void add_mark(xml_node lane, const RoadMark& mark) {
  if (mark.type == "none") return;
  add_element(lane, "roadMark",
              {{"sOffset", 0},
               {"type", mark.type},
               {"color", mark.colour},
               {"width", kLineWidthM},
               {"laneChange", mark.type == "broken" ? "both" : "none"}});
}

/// From the divide outward.
std::vector<XodrLane> lanes_going(const LaneSettings& lanes, Direction direction) {
  std::vector<XodrLane> side;
  if (lanes.median_m > 0) side.push_back({"median", lanes.median_m / 2, {"solid"}});
  for (int left = lane_count(lanes, direction); left > 0; --left) {
    side.push_back({"driving", lanes.width_m, {left > 1 ? "broken" : "solid"}});
  }
  if (lanes.shoulder_m > 0) side.push_back({"shoulder", lanes.shoulder_m, {}});
  return side;
}

/// `side` is +1 for the left. Lanes are listed from left to right.
void add_side(xml_node section, const Road& road, int side, Direction direction) {
  const std::vector<XodrLane> lanes = lanes_going(road.cross_section(), direction);
  if (lanes.empty()) return;
  const xml_node group = add_element(section, side > 0 ? "left" : "right");
  const auto count = static_cast<int>(lanes.size());
  for (int place = 0; place < count; ++place) {
    const int number = side > 0 ? count - place : place + 1;
    const XmlAttribute id("id", side * number);
    const XodrLane& lane = lanes[number - 1];
    const xml_node element =
        add_element(group, "lane", {id, {"type", lane.type}, {"level", "false"}});
    if (road.form().loop) {
      const xml_node link = add_element(element, "link");
      add_element(link, "predecessor", {id});
      add_element(link, "successor", {id});
    }
    add_polynomial(element, "width", {"sOffset", 0}, {lane.width_m});
    add_mark(element, lane.mark);
    if (lane.type != "driving") continue;
    add_element(element, "speed",
                {{"sOffset", 0}, {"max", road.cross_section().speed_limit_mps}, {"unit", "m/s"}});
  }
}

void add_section(xml_node lanes, const Road& road, Direction on_the_left, double s_m) {
  const xml_node section = add_element(lanes, "laneSection", {{"s", s_m}});
  add_side(section, road, 1, on_the_left);
  const xml_node centre = add_element(add_element(section, "center"), "lane",
                                      {{"id", 0}, {"type", "none"}, {"level", "false"}});
  add_mark(centre, centre_mark(road.cross_section()));
  add_side(section, road, -1, reverse(on_the_left));
}

void add_lanes(xml_node parent, const Road& road, const ReferenceLine& line, bool for_sumo) {
  const xml_node lanes = add_element(parent, "lanes");
  if (road.divide_m() != 0) add_polynomial(lanes, "laneOffset", {"s", 0}, {road.divide_m()});
  const Direction on_the_left =
      road.left_hand_traffic() && !for_sumo ? Direction::kForward : Direction::kOncoming;
  add_section(lanes, road, on_the_left, 0);
  if (for_sumo && road.form().loop) {
    const PlanCurve& longest = *std::ranges::max_element(line.curves(), {}, &PlanCurve::length_m);
    add_section(lanes, road, on_the_left, longest.s_m + longest.length_m / 2);
  }
}

void add_objects(xml_node road, const Survey& survey, const ReferenceLine& line) {
  const EdgeData& data = survey.edge.data;
  if (data.attachments.empty() && !data.left.barrier && !data.right.barrier) return;
  const xml_node objects = add_element(road, "objects");
  int count = 0;
  const auto add = [&](const char* type, std::string_view name, double s_m, double offset_m) {
    return add_element(objects, "object",
                       {{"id", std::to_string(++count)},
                        {"type", type},
                        {"name", name},
                        {"s", s_m},
                        {"t", offset_m},
                        {"zOffset", 0},
                        {"orientation", "none"}});
  };
  for (const Attachment& attachment : data.attachments) {
    add_attributes(add("none", attachment.name, line.s_at(attachment.t), attachment.offset_m),
                   {{"subtype", attachment.kind}});
  }
  const auto add_barrier = [&](const char* name, double offset_m) {
    // With no distance between its repeats, an object is continuous.
    const xml_node repeat = add_element(add("barrier", name, 0, offset_m), "repeat",
                                        {{"s", 0}, {"length", line.length_m()}, {"distance", 0}});
    add_attributes(repeat, {{"tStart", offset_m}, {"tEnd", offset_m}});
    add_attributes(repeat, {{"heightStart", kBarrierHeightM}, {"heightEnd", kBarrierHeightM}});
    add_attributes(repeat, {{"zOffsetStart", 0}, {"zOffsetEnd", 0}});
  };
  if (data.left.barrier) add_barrier("left barrier", survey.road.cross_section().paved_m());
  if (data.right.barrier) add_barrier("right barrier", -survey.road.cross_section().paved_m());
}

/// What the standard has no place for, under the keys of `[spline.edge]`.
void add_user_data(xml_node road, const EdgeData& data) {
  const auto add = [&](const std::string& key, const auto& value) {
    add_element(road, "userData", {{"code", "everroad." + key}, {"value", value}});
  };
  const auto add_ends = [&](const std::string& key, const auto& ends) {
    add(key + ".start", ends.start);
    add(key + ".end", ends.end);
  };
  const auto add_upgrades = [&](const std::string& side, const Upgrades& upgrades) {
    Upgrades::fields(upgrades, [&](const char* name, bool present) {
      if (present) add(side + "." + name, "true");
    });
  };
  if (data.elevation_m) add_ends("elevation_m", *data.elevation_m);
  add("build_order.first", std::to_string(data.build_order.first));
  add("build_order.last", std::to_string(data.build_order.last));
  for (const EndValues& values : data.end_values) add_ends("end_values." + values.name, values);
  add_upgrades("left", data.left);
  add_upgrades("right", data.right);
}

}  // namespace

void write_xodr(const Survey& survey, bool for_sumo, std::ostream& out) {
  const ReferenceLine line(survey.centre_line, for_sumo && survey.road.form().loop);
  pugi::xml_document document;
  const xml_node root = add_element(document.root(), "OpenDRIVE");
  add_element(root, "header", {{"revMajor", 1}, {"revMinor", 7}, {"vendor", "Everroad"}});
  const xml_node road = add_element(root, "road",
                                    {{"id", kRoadId},
                                     {"name", "road"},
                                     {"junction", -1},
                                     {"length", line.length_m()},
                                     {"rule", survey.road.left_hand_traffic() ? "LHT" : "RHT"}});
  if (survey.road.form().loop) add_loop_links(road);
  add_element(add_element(road, "type", {{"s", 0}, {"type", "rural"}}), "speed",
              {{"max", survey.road.cross_section().speed_limit_mps}, {"unit", "m/s"}});
  add_shape(road, line);
  add_lanes(road, survey.road, line, for_sumo);
  add_objects(road, survey, line);
  if (!survey.points.empty()) add_user_data(road, survey.edge.data);
  write_xml(document, out);
}

}  // namespace everroad::output
