#include "proto/codec/settings.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <google/protobuf/unknown_field_set.h>

#include "proto/codec/enum_words.hpp"
#include "sim/math/invalid_input.hpp"

namespace everroad::codec::settings {
namespace {

constexpr auto kRequiredFields = std::to_array<std::string_view>({
    "everroad.v1.SegmentStyle.name",    "everroad.v1.VehicleClass.name",
    "everroad.v1.Property.name",        "everroad.v1.PlaceVehicle.at_m",
    "everroad.v1.PlaceObstacle.at_m",   "everroad.v1.RemoveVehicle.vehicle",
    "everroad.v1.MoveVehicle.vehicle",  "everroad.v1.SetSpeed.vehicle",
    "everroad.v1.SetSpeed.speed_mps",   "everroad.v1.ChangeLane.vehicle",
    "everroad.v1.ChangeLane.lane",      "everroad.v1.SetDensity.density_per_lane_km",
    "everroad.v1.RemovePlayer.player",  "everroad.v1.Drive.player",
    "everroad.v1.Respawn.player",       "everroad.v1.SetProfile.player",
    "everroad.v1.AddPoint.position_m",  "everroad.v1.MovePoint.index",
    "everroad.v1.MovePoint.position_m", "everroad.v1.RemovePoint.index",
    "everroad.v1.SetPoint.index",       "everroad.v1.SetPoint.point",
    "everroad.v1.SetHandle.index",      "everroad.v1.SetHandle.handle",
    "everroad.v1.SetSpan.index",        "everroad.v1.SetSpan.bezier_to_next",
    "everroad.v1.EndElevations.start",  "everroad.v1.EndElevations.end",
    "everroad.v1.Attachment.t",         "everroad.v1.EndValues.name",
});

/// A point reads better with its place on the map in full.
constexpr auto kSpeltOutFields =
    std::to_array<std::string_view>({"everroad.v1.SplinePoint.x", "everroad.v1.SplinePoint.z"});

[[noreturn]] void refuse_message(const Message& message, const std::string& path,
                                 const std::string& why) {
  throw InvalidInput((path.empty() ? message.GetDescriptor()->name() : path) + ": " + why);
}

}  // namespace

bool is_required(const Field& field) {
  return std::ranges::find(kRequiredFields, field.full_name()) != kRequiredFields.end();
}

bool is_spelt_out(const Field& field) {
  return is_required(field) ||
         std::ranges::find(kSpeltOutFields, field.full_name()) != kSpeltOutFields.end();
}

const Field* field_named(const Message& message, std::string_view name) {
  const Field* field = message.GetDescriptor()->FindFieldByName(std::string(name));
  if (field == nullptr) {
    throw std::logic_error(message.GetTypeName() + " lacks the core's " + std::string(name));
  }
  return field;
}

bool is_given(const Message& message, const Field* field) {
  const google::protobuf::Reflection& from = *message.GetReflection();
  return from.HasField(message, field) &&
         (field->enum_type() == nullptr || from.GetEnumValue(message, field) != 0);
}

int core_number(const google::protobuf::EnumDescriptor& type, int number, std::string_view key) {
  if (number < 1 || number >= type.value_count()) {
    throw InvalidInput(std::string(key) + " = " + std::to_string(number) + ": must be from 1 to " +
                       std::to_string(type.value_count() - 1) + ", for " + words_of(type));
  }
  return number - 1;
}

const Field* chosen_field(const Message& message, std::string_view oneof, const std::string& path) {
  const auto* choices = message.GetDescriptor()->FindOneofByName(std::string(oneof));
  const Field* field = message.GetReflection()->GetOneofFieldDescriptor(message, choices);
  if (field == nullptr) {
    refuse_message(message, path,
                   "no " + choices->name() + " is given; give one of: " + field_names(*choices));
  }
  return field;
}

void check_fields(const Message& message, const std::string& path) {
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  if (const auto& unknown = reflection.GetUnknownFields(message); !unknown.empty()) {
    refuse_message(message, path,
                   "field number " + std::to_string(unknown.field(0).number()) +
                       " is unknown, or has the wrong type. Allowed here: " + field_names(type));
  }
  for (int i = 0; i < type.field_count(); ++i) {
    const Field* field = type.field(i);
    if (is_required(*field) && !is_given(message, field)) {
      throw InvalidInput(key_path(path, field->name()) + " is missing: it has no default");
    }
  }
}

}  // namespace everroad::codec::settings
