// What the scenario writer writes, and that it reads back as the same bits.

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <random>
#include <string>

#include <gmock/gmock.h>

#include "proto/codec/scenario.hpp"
#include "proto/codec/scenario_file.hpp"
#include "proto/codec/settings.hpp"

namespace everroad::codec {
namespace {

using google::protobuf::Message;

std::string rewritten(std::string_view text) {
  return to_toml(from_message(parse_scenario(text)));
}

/// Sets a message's fields at random, with no regard to their ranges.
class Scribbler {
 public:
  explicit Scribbler(std::uint64_t seed) : random_(seed) {}

  void fill(Message& message) {
    const google::protobuf::Descriptor& type = *message.GetDescriptor();
    for (int i = 0; i < type.field_count(); ++i) {
      const settings::Field* field = type.field(i);
      if (field->real_containing_oneof() != nullptr) continue;
      if (settings::is_required(*field) || below(2) == 0) set(message, field);
    }
    if (type.real_oneof_decl_count() == 0) return;
    const auto& choices = *type.oneof_decl(0);
    set(message, choices.field(below(choices.field_count())));
  }

 private:
  int below(int count) { return static_cast<int>(random_() % count); }

  /// The round ones are defaults here and there.
  double number() {
    constexpr std::array kAwkward{0.0, -0.0, 1.0, 12.0, 0.1, 1e15, 1e16, 0x1p53 + 2, 1e-7, 5e-324};
    const auto any = std::bit_cast<double>(random_());
    if (below(2) == 0 || !std::isfinite(any)) return kAwkward.at(below(kAwkward.size()));
    return below(2) == 0 ? any : below(2'000'000) / 1000.0 - 1000;
  }

  std::string text() {
    constexpr std::array kParts{"a", " ",  "\"", "'''",  "\\", "\n", "\r",  "\t",     "\x1b",
                                "#", "]}", "=",  "\x7f", "ë",  "🚗",  "\\u", "\u2028", "\u00a0"};
    std::string out(below(8) == 0 ? 1 : 0, '\0');
    for (int count = below(5); count > 0; --count) out += kParts.at(below(kParts.size()));
    return out;
  }

  void set(Message& message, const settings::Field* field) {
    const google::protobuf::Reflection& to = *message.GetReflection();
    if (field->is_repeated()) {
      for (int count = below(4); count > 0; --count) fill(*to.AddMessage(&message, field));
      return;
    }
    const std::uint64_t whole = below(2) == 0 ? below(3) : random_();
    switch (field->cpp_type()) {
      case settings::Field::CPPTYPE_BOOL: to.SetBool(&message, field, whole % 2 == 0); break;
      case settings::Field::CPPTYPE_UINT64: to.SetUInt64(&message, field, whole); break;
      case settings::Field::CPPTYPE_DOUBLE: to.SetDouble(&message, field, number()); break;
      case settings::Field::CPPTYPE_STRING: to.SetString(&message, field, text()); break;
      case settings::Field::CPPTYPE_MESSAGE: fill(*to.MutableMessage(&message, field)); break;
      case settings::Field::CPPTYPE_ENUM:
        to.SetEnumValue(&message, field, 1 + below(field->enum_type()->value_count() - 1));
        break;
      default: to.SetInt32(&message, field, static_cast<int>(whole));
    }
  }

  std::mt19937_64 random_;
};

TEST(ScenarioWriter, AFileInItsOwnStyleComesBackAsItWas) {
  constexpr std::string_view kFile = R"(seed = 5
left_hand_traffic = true

[spline]
closed_loop = true
tile_length_m = 10
placement = { x = 0.1, turn_rad = -1.5 }
points = [
  { x = 0, z = 0, handle_in = { z = -80 }, bezier_to_next = false },
  { x = 160, y = 12, z = 460, handle_out = {} },
]

[spline.edge]
left = { barrier = true }
attachments = [
  { name = "the \"Halt\"\u000a", kind = "stop", t = 0 },
  { kind = "driveway", t = 0.3, offset_m = -6 },
]

[traffic]
count = 30
driver = { politeness = 0 }

[[players]]

[[players]]
name = "Zoë"

[[script]]
tick = 600
drive = { player = 1, mode = "free" }

[race]
)";
  EXPECT_EQ(rewritten(kFile), kFile);
}

TEST(ScenarioWriter, DefaultsAreLeftOut) {
  EXPECT_EQ(to_toml(Scenario()), "");
  EXPECT_EQ(rewritten("tick_rate_hz = 60\nlanes.forward = 1\nring.length_m = 2000"), "[ring]\n");
}

TEST(ScenarioWriter, AnyScenarioReadsBackAsTheSameBits) {
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    v1::Scenario given;
    Scribbler(seed).fill(given);
    const Scenario scenario = from_message(given);
    const std::string text = to_toml(scenario);
    ASSERT_EQ(to_message(from_message(parse_scenario(text))).SerializeAsString(),
              to_message(scenario).SerializeAsString())
        << "seed " << seed << "\n"
        << text;
  }
}

TEST(ScenarioWriter, TheSignOfAZeroSurvives) {
  const Scenario scenario =
      from_message(parse_scenario(rewritten("spline.points = [{y = -0.0, handle_in.x = -0.0}]")));
  const SplinePoint& point = scenario.spline.value().points.at(0);
  EXPECT_TRUE(std::signbit(point.y));
  EXPECT_TRUE(std::signbit(point.handle_in.value().x));
}

TEST(SlowScenarioWriter, TheLongestSplineIsWithinTheLimitsOfAFile) {
  constexpr double kLongest = -1.2345678901234567e-100;
  constexpr Xyz kHandle{kLongest, kLongest, kLongest};
  Scenario scenario;
  scenario.spline.emplace().points.assign(kMaxSplinePoints,
                                          {kLongest, kLongest, kLongest, kHandle, kHandle, false});
  EXPECT_EQ(parse_scenario(to_toml(scenario)).spline().points_size(), kMaxSplinePoints);
}

}  // namespace
}  // namespace everroad::codec
