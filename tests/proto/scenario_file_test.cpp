#include "proto/codec/scenario_file.hpp"

#include <algorithm>
#include <cstdint>
#include <random>
#include <stdexcept>
#include <string>

#include <gmock/gmock.h>

#include "proto/codec/json.hpp"
#include "proto/codec/scenario_limits.hpp"

namespace everroad::codec {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view kToml = R"(# A comment.
seed = 7
[lanes]
forward = 2
width_m = 3.0
[[players]]
name = """Zoë"""
autopilot = false
[[script]]
tick = 600
set_speed = { vehicle = 2, speed_mps = 0.5 }
)";
constexpr std::string_view kJson =
    R"({"seed":7,"lanes":{"forward":2,"width_m":3},)"
    R"("players":[{"name":"Zoë","autopilot":false,"properties":[]}],"vehicles":[],"obstacles":[],)"
    R"("script":[{"tick":600,"set_speed":{"vehicle":2,"speed_mps":0.5}}],)"
    R"("vehicle_classes":[]})";

std::string read(std::string_view text) {
  return to_json(parse_scenario(text));
}

std::string refusal(std::string_view text) {
  try {
    return "accepted: " + read(text);
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
}

std::string repeat(std::string_view part, int times) {
  std::string text;
  for (int i = 0; i < times; ++i) text += part;
  return text;
}

TEST(ScenarioFile, TomlAndJsonReadTheSame) {
  EXPECT_EQ(read(kToml), kJson);
  EXPECT_EQ(read(kJson), kJson);
}

TEST(ScenarioFile, ByteOrderMarkAndCrlfChangeNothing) {
  for (const std::string& text : {std::string(kToml), "\n \n" + std::string(kJson) + "\n"}) {
    std::string windows = "\xEF\xBB\xBF";
    for (const char c : text) windows += c == '\n' ? "\r\n" : std::string(1, c);
    EXPECT_EQ(read(windows), kJson);
  }
}

TEST(ScenarioFile, IntegersAndDecimalsStandInForEachOther) {
  EXPECT_EQ(read("seed = 1e3\nlanes = {forward = 3.0, width_m = 4}"),
            read("seed = 1000\nlanes = {forward = 3, width_m = 4.0}"));
  EXPECT_EQ(parse_scenario(R"({"lanes": {"forward": 3.0}})").lanes().forward(), 3);
}

TEST(ScenarioFile, AnEmptyFileSetsNothingAndAnEmptyTableIsSet) {
  for (const char* text : {"", "\n", "\xEF\xBB\xBF", "# nothing", "{}"}) {
    EXPECT_EQ(parse_scenario(text).ByteSizeLong(), 0U) << text;
  }
  EXPECT_TRUE(parse_scenario("[ring]").has_ring());
  EXPECT_TRUE(parse_scenario(R"({"ring": {}})").has_ring());
}

TEST(ScenarioFile, EverySeedCanBeWrittenExactly) {
  EXPECT_EQ(parse_scenario("seed = 9007199254740993").seed(), 9007199254740993U);
  EXPECT_EQ(parse_scenario(R"(seed = "18446744073709551615")").seed(), UINT64_MAX);
  EXPECT_EQ(parse_scenario(R"({"seed": 18446744073709551615})").seed(), UINT64_MAX);
  EXPECT_EQ(parse_scenario(R"({"seed": "7"})").seed(), 7U);
}

TEST(ScenarioFile, UnknownKeysAreExplained) {
  EXPECT_EQ(
      refusal("[ring]\nlenght_m = 3"),
      "ring.lenght_m = 3: unknown key. Did you mean length_m? "
      "Allowed here: length_m, waypoint_spacing_m, flips_with_handedness, tile_length_m, uv_scale");
  EXPECT_THAT(refusal("traffic.density = 3"), HasSubstr("Did you mean density_per_lane_km?"));
  EXPECT_THAT(refusal(R"({"tickRateHz": 30})"), HasSubstr("Did you mean tick_rate_hz?"));
  EXPECT_THAT(refusal("[[player]]"), HasSubstr("Did you mean players?"));
  EXPECT_THAT(refusal("[lanes]\nseed = 1"), HasSubstr("It belongs at the top"));
  EXPECT_THAT(refusal("traffic.politeness = 1"), HasSubstr("It belongs in traffic.driver."));
  EXPECT_THAT(refusal("[city]"), HasSubstr("city = {...}: unknown key. Allowed here: seed, "));
  EXPECT_THAT(refusal("[[players]]\n[[players]]\nnme = 'a'"),
              HasSubstr(R"(players[1].nme = "a": unknown key)"));
}

TEST(ScenarioFile, BadValuesNameTheKeyWhatWasGivenAndWhatIsAllowed) {
  const std::initializer_list<std::pair<const char*, const char*>> cases = {
      {"lanes.width_m = 'wide'", R"(lanes.width_m = "wide": must be a number, without quotes)"},
      {"lanes.width_m = nan", "lanes.width_m = nan: must be a finite number"},
      {"lanes.width_m = -inf", "lanes.width_m = -inf: must be a finite number"},
      {"lanes.width_m = true", "lanes.width_m = true: must be a number"},
      {"lanes.forward = 2.5", "lanes.forward = 2.5: must be a whole number"},
      {"lanes.forward = nan", "lanes.forward = nan: must be a whole number"},
      {"lanes.forward = [1]", "lanes.forward = [...]: must be a whole number"},
      {"lanes.forward = 4294967297",
       "lanes.forward = 4294967297: is far too large; docs/scenarios.md gives"},
      {"lanes.forward = -99999999999", "lanes.forward = -99999999999: is far too low"},
      {"lanes.forward = 1e30", "lanes.forward = 1e+30: is far too large"},
      {"seed = -1", "seed = -1: must not be negative"},
      {"seed = 9223372036854775808", "from 2^63 up, put it in quotes"},
      {"seed = -1.0", "seed = -1: must not be negative"},
      {"seed = '7'", R"(seed = "7": must be a whole number, without quotes)"},
      {"seed = 2020-01-01", "seed = a date or time: must be a whole number"},
      {"left_hand_traffic = 1", "left_hand_traffic = 1: must be true or false"},
      {"players = [{name = 5}]", "players[0].name = 5: must be text in quotes"},
      {"ring = 500", "ring = 500: must be a table, with keys from: length_m, "},
      {"[players]", "players = {...}: must be a list of tables, each headed [[players]]"},
      {"highway.styles = ['a']", R"(highway.styles[0] = "a": must be a table)"},
      {"[[script]]\nset_speed = {}\nchange_lane = {}",
       "script[0].set_speed = {...}: cannot go with change_lane; give one of: place_vehicle, "},
      {R"({"seed": null})", "seed = null: must be a whole number"},
      {R"({"seed": "-1"})", R"(seed = "-1": must be a whole number)"},
      {R"({"seed": 18446744073709551616})", "below 2^64"},
      {R"({"players": {}})", "players = {...}: must be a list of objects"},
      {"players = [{properties = {colour = 'red'}}]",
       "players[0].properties = {...}: must be a list of tables, with keys from: name, value"},
      {R"({"lanes": {"width_m": NaN}})", "in lanes.width_m: parse error at line 1, column 23"},
      {R"({"lanes": {"width_m": 1e999}})", "in lanes.width_m: number overflow parsing '1e999'"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(refusal(text), HasSubstr(message));
}

TEST(ScenarioFile, ABadPointIsNamed) {
  const std::initializer_list<std::pair<const char*, const char*>> cases = {
      {"{x = nan}", ".x = nan: must be a finite number"},
      {"{handle_in = {z = -inf}}", ".handle_in.z = -inf: must be a finite number"},
      {"{z = '300'}", R"(.z = "300": must be a number, without quotes)"},
      {"{hande_out = {z = 1}}", ".hande_out = {...}: unknown key. Did you mean handle_out?"},
      {"{handle_out = {w = 1}}", ".handle_out.w = 1: unknown key."},
      {"{handle_out = [0, 0, 1]}", ".handle_out = [...]: must be a table, with keys from: x, y, z"},
      {"{bezier_to_next = 0}", ".bezier_to_next = 0: must be true or false"},
      {"[0, 0, 300]", " = [...]: must be a table, with keys from: x, y, z, handle_in"},
  };
  for (const auto& [point, message] : cases) {
    EXPECT_THAT(refusal(std::string("spline.points = [{}, ") + point + "]"),
                testing::StartsWith(std::string("spline.points[1]") + message));
  }
}

TEST(ScenarioFile, DuplicateKeysAreRefused) {
  EXPECT_THAT(
      refusal("[lanes]\nforward = 1\nforward = 2"),
      testing::AllOf(HasSubstr("line 3"), HasSubstr("cannot redefine"), HasSubstr("forward = 2")));
  EXPECT_EQ(refusal(R"({"players": [{"lane": 0}, {"lane": 0, "lane": 1}]})"),
            "players[1].lane: duplicate key; give each key once");
}

TEST(ScenarioFile, SyntaxErrorsGiveLineAndColumn) {
  EXPECT_THAT(refusal("seed = 1\r\ntick_rate_hz 5\r\n"),
              testing::AllOf(HasSubstr("line 2, column 14"), testing::EndsWith("tick_rate_hz 5")));
  EXPECT_THAT(refusal("{\n\"seed\": 1,\n}"), HasSubstr("line 3, column 1"));
  EXPECT_THAT(refusal("// A comment.\n{}"), HasSubstr("bad JSON: parse error at line 1, column 1"));
  EXPECT_THAT(refusal("{} {}"), HasSubstr("line 1, column 4"));
  EXPECT_THAT(refusal(std::string("{}\0{}", 5)), HasSubstr("save it as UTF-8"));
}

TEST(ScenarioFile, UsersTextIsEscapedAndCutShort) {
  EXPECT_THAT(refusal(R"("\u001b[2J" = "a\nb")"), HasSubstr(R"(\x1b[2J = "a\x0ab": unknown key)"));
  EXPECT_LT(refusal(repeat("k", 100'000) + " = '" + repeat("v", 100'000) + "'").size(), 500U);
}

TEST(ScenarioFile, SizeIsLimited) {
  EXPECT_EQ(read("{}" + std::string(kMaxScenarioBytes - 2, ' ')), read(""));
  EXPECT_THAT(refusal(std::string(kMaxScenarioBytes + 1, ' ')), HasSubstr("at most 32 MiB"));
  EXPECT_THAT([] { read_scenario_file("/dev/zero"); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("at most 32 MiB")));
}

TEST(ScenarioFile, TheNumberOfValuesIsLimited) {
  EXPECT_THAT(refusal("players = [" + repeat("{},", kMaxScenarioMarks / 2) + "]"),
              HasSubstr("too many keys and values"));
}

TEST(ScenarioFile, DottedKeysAreLimited) {
  const auto points = [](int count) {
    return "[spline]\npoints = [\n" + repeat("{z = 0.5, handle_in.x = 1.5},\n", count) + "]";
  };
  EXPECT_NO_THROW(check_limits(points(kMaxScenarioKeyDots - 1)));
  EXPECT_THAT(refusal(points(kMaxScenarioKeyDots + 1)),
              testing::StartsWith("line 100002: too many dotted keys and headers"));
}

TEST(ScenarioFile, HeadersAreLimitedUnlessTheyGoOnWithOneList) {
  for (const char* slow : {"[[a]]\n[[a.b]]\n", "[[a]]\n[a.b.c]\n", "[[a]]\nb.c = [1]\n"}) {
    EXPECT_THAT(refusal(repeat(slow, kMaxScenarioKeyDots)), HasSubstr("too many dotted keys"));
  }
  EXPECT_NO_THROW(check_limits(
      repeat("[[spline.points]]\nz = 1.5\n[spline.points.handle_in]\n[spline.points.handle_out]\n",
             kMaxScenarioKeyDots)));
}

TEST(ScenarioFile, NestingIsLimited) {
  constexpr int kDeep = 200'000;
  for (const std::string& text :
       {repeat("a.", kDeep) + "a = 1", "[a." + repeat("'=,'.", kDeep) + "a]",
        R"(a = """\"""""  # ')" + ("\na." + repeat(R"("\"#".)", kDeep)) + "a = 1",
        "a = " + repeat("[", kDeep), repeat(R"({"a":)", kDeep)}) {
    EXPECT_THAT(refusal(text), HasSubstr("nested at most 32 deep"));
  }
  const std::string noise = repeat(".[{", 40);
  EXPECT_EQ(parse_scenario("# " + noise + "\nplayers = [{name = '" + noise + "'}]").players_size(),
            1);
}

TEST(ScenarioFile, AMissingFileOrAFolderIsNamed) {
  EXPECT_THAT([] { read_scenario_file("no/such.toml"); },
              ThrowsMessage<std::invalid_argument>(
                  HasSubstr("no/such.toml: cannot be read: No such file or directory")));
  EXPECT_THAT([] { read_scenario_file(EVERROAD_SOURCE_DIR); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("cannot be read: Is a directory")));
}

TEST(ScenarioFile, DamagedTextIsReadOrRefusedInPlainAscii) {
  constexpr std::string_view kMarks = "[]{}=.,:#\"'\\ \n\r\t-+_0e9xTZ\xC2\xA0\xFF";
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (int round = 0; round < 20'000; ++round) {
    std::string text(round % 4 == 0 ? kJson : kToml);
    for (int edit = 0; edit <= round % 3; ++edit) {
      const std::size_t at = random() % text.size();
      const std::size_t removed = random() % 3;
      text.replace(at, removed, 1, kMarks[random() % kMarks.size()]);
    }
    const std::string outcome = refusal(text);
    if (outcome.starts_with("accepted")) continue;
    ASSERT_TRUE(std::ranges::all_of(outcome, [](char c) {
      return c == '\n' || (c >= ' ' && c <= '~');
    })) << outcome;
  }
}

TEST(CommandText, IsReadLikeAScenario) {
  EXPECT_EQ(to_json(parse_command("remove_vehicle.vehicle = 3")),
            R"({"remove_vehicle":{"vehicle":3}})");
  EXPECT_THAT([] { parse_command(R"({"set_sped": {}})"); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("Did you mean set_speed?")));
}

}  // namespace
}  // namespace everroad::codec
