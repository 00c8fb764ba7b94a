// Holds the .proto files and docs/scenarios.md to the core's lists of settings.

#include <algorithm>
#include <fstream>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "everroad/v1/event.pb.h"
#include "proto/codec/enum_words.hpp"
#include "proto/codec/scenario.hpp"
#include "proto/codec/scenario_file.hpp"
#include "proto/codec/settings.hpp"
#include "sim/world/world.hpp"

namespace everroad::codec {
namespace {

using google::protobuf::Descriptor;

struct Row {
  std::string fallback;
  std::string range;
};

struct Reference {
  std::map<std::string, std::map<std::string, Row>> rows_by_heading;
  std::vector<std::string> examples;
};

// A row is "| `key` | default | range | meaning |".
std::vector<std::string> cells_of(const std::string& line) {
  std::vector<std::string> cells;
  std::istringstream stream(line.substr(1));
  for (std::string cell; std::getline(stream >> std::ws, cell, '|');) {
    cells.push_back(cell.substr(0, cell.find_last_not_of(' ') + 1));
  }
  return cells;
}

Reference read_reference() {
  Reference reference;
  std::ifstream page(EVERROAD_SOURCE_DIR "/docs/scenarios.md");
  std::string heading;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("#")) {
      heading = line;
      reference.rows_by_heading[heading];
    } else if (line == "```toml" || line == "```json") {
      std::getline(page, reference.examples.emplace_back(), '`');
    } else if (line.starts_with("| `")) {
      const std::vector<std::string> cells = cells_of(line);
      const std::string key = cells.at(0).substr(1, cells.at(0).size() - 2);
      reference.rows_by_heading[heading][key] = {cells.at(1), cells.at(2)};
    }
  }
  return reference;
}

// One struct of settings, as the core lists it.
struct Table {
  std::string title;  // What its heading in the reference holds.
  const Descriptor* message;
  std::set<std::string> names;
  std::map<std::string, Row> rows;
};

constexpr const char* kInWords = "worked out, and so given in words";

template <typename T>
std::string default_of(const T& value, const settings::Field& field) {
  if (settings::is_required(field)) return "required";
  if constexpr (std::is_enum_v<T>) {
    return '"' + word_of(*field.enum_type()->value(settings::number_of(value))) + '"';
  } else if constexpr (std::is_same_v<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_arithmetic_v<T>) {
    return to_text(static_cast<double>(value));
  } else {
    return kIsVector<T> ? "none" : kInWords;
  }
}

std::string range_of(Range range) {
  return to_text(range.min) + " to " + to_text(range.max);
}

// Writes the numbers of "-1e10 to 1e10" or "0 to 64 bytes" as `range_of` does. Words give "".
std::string normal_range(const std::string& cell) {
  std::istringstream stream(cell);
  Range range{};
  std::string to;
  return stream >> range.min >> to >> range.max ? range_of(range) : "";
}

template <typename T>
constexpr bool kIsOptionalTable = false;
template <HasFields T>
constexpr bool kIsOptionalTable<std::optional<T>> = true;

template <HasFields Settings>
void list_tables(const std::string& path, const std::string& title, const Descriptor* message,
                 std::vector<Table>& tables) {
  // One that is used in several places has the heading of the first.
  if (std::ranges::count(tables, message, &Table::message) > 0) return;
  Table table{title, message};
  const auto visit_named = [&]<typename T>(const std::string& name, const T& value, auto... range) {
    table.names.insert(name);
    const auto* field = message->FindFieldByName(name);
    ASSERT_NE(field, nullptr) << message->name() << " lacks " << name;
    const std::string inner = key_path(path, name);
    if constexpr (std::is_same_v<T, Xyz> || std::is_same_v<T, std::optional<Xyz>>) {
      table.rows[name] = {default_of(value, *field), ""};
      list_tables<Xyz>(inner, "Positions and offsets", field->message_type(), tables);
    } else if constexpr (HasFields<T>) {
      const bool is_command = field->real_containing_oneof() != nullptr;
      list_tables<T>(inner, is_command ? "`" + name + "`" : "`[" + inner + "]`",
                     field->message_type(), tables);
    } else if constexpr (kIsOptionalTable<T>) {
      list_tables<typename T::value_type>(inner, "`[" + inner + "]`", field->message_type(),
                                          tables);
    } else {
      table.rows[name] = {default_of(value, *field), (std::string() + ... + range_of(range))};
    }
    if constexpr (kIsVector<T>) {
      list_tables<typename T::value_type>(
          inner, name == "properties" ? "Properties" : "`[[" + inner + "]]`", field->message_type(),
          tables);
    }
  };
  const auto visit_choices = [&]<typename... Choice>(const std::variant<Choice...>& /*value*/) {
    (visit_named(std::string(Choice::kName), Choice()), ...);
  };
  const Settings defaults;
  Settings::fields(defaults, [&]<typename T>(const char* name, const T& value, auto... range) {
    if constexpr (kIsVariant<T>) {
      visit_choices(value);
    } else {
      visit_named(name, value, range...);
    }
  });
  tables.push_back(table);
}

std::vector<Table> all_tables() {
  std::vector<Table> tables;
  list_tables<Scenario>("", "Top level", v1::Scenario::descriptor(), tables);
  return tables;
}

TEST(ScenarioReference, MessagesHaveTheCoresNamesAndNoDefaults) {
  for (const Table& table : all_tables()) {
    std::set<std::string> names;
    for (int i = 0; i < table.message->field_count(); ++i) {
      const auto* field = table.message->field(i);
      names.insert(field->name());
      // A vector's defaults are zero, so it can be the one that answers have.
      EXPECT_TRUE(field->has_presence() || field->is_repeated() ||
                  table.message == v1::Vector3::descriptor())
          << field->full_name();
    }
    EXPECT_EQ(names, table.names) << table.message->name();
  }
}

TEST(ScenarioReference, ThePageHasTheCoresKeysDefaultsAndRanges) {
  const Reference reference = read_reference();
  for (const Table& table : all_tables()) {
    SCOPED_TRACE(table.title);
    const auto section = std::ranges::find_if(reference.rows_by_heading, [&](const auto& entry) {
      return entry.first.find(table.title) != std::string::npos;
    });
    ASSERT_NE(section, reference.rows_by_heading.end());
    for (const auto& [key, row] : section->second) EXPECT_TRUE(table.names.contains(key)) << key;
    for (const auto& [key, expected] : table.rows) {
      ASSERT_TRUE(section->second.contains(key)) << key;
      const Row& row = section->second.at(key);
      EXPECT_EQ(normal_range(row.range), expected.range) << key;
      if (expected.fallback == kInWords) {
        EXPECT_THAT(row.fallback, testing::Not(testing::AnyOf("", "required"))) << key;
      } else {
        EXPECT_EQ(row.fallback, expected.fallback) << key;
      }
    }
  }
}

TEST(ScenarioReference, ThePageHasTheDefaultsThatAreWorkedOut) {
  const auto rows = read_reference().rows_by_heading;
  EXPECT_EQ(rows.at("## `[traffic]`").at("density_per_lane_km").fallback,
            to_text(TrafficSettings().density()));
  EXPECT_THAT(rows.at("## `[traffic]`").at("truck_share").fallback,
              testing::StartsWith(to_text(TrafficSettings().trucks()) + ","));
  EXPECT_THAT(rows.at("## Top level").at("frame_rate_hz").fallback,
              testing::StartsWith(to_text(Scenario().frame_rate()) + ","));
}

TEST(ScenarioReference, ThePageHasEveryEventWithItsFields) {
  const auto rows = read_reference().rows_by_heading.at("## Events");
  const auto& events = *v1::Event::descriptor()->FindOneofByName("what");
  EXPECT_EQ(rows.size(), events.field_count());
  for (int i = 0; i < events.field_count(); ++i) {
    const std::string& name = events.field(i)->name();
    ASSERT_TRUE(rows.contains(name)) << name;
    std::string fields = rows.at(name).fallback;
    std::erase(fields, '`');
    EXPECT_EQ(fields, field_names(*events.field(i)->message_type()));
  }
}

TEST(ScenarioReference, EveryExampleRunsItsWholeScript) {
  const std::vector<std::string> examples = read_reference().examples;
  ASSERT_FALSE(examples.empty());
  for (const std::string& example : examples) {
    SCOPED_TRACE(example);
    World world(from_message(parse_scenario(example)));
    const std::vector<TimedCommand>& script = world.scenario().script;
    while (world.tick() <= (script.empty() ? 0 : script.back().tick)) {
      world.step();
      for (const Event& event : world.events()) {
        const auto* refusal = std::get_if<CommandRefused>(&event.what);
        ASSERT_EQ(refusal, nullptr) << refusal->reason;
      }
    }
  }
}

}  // namespace
}  // namespace everroad::codec
