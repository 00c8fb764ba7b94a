#include "server/host/saved_scenario.hpp"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "proto/codec/scenario.hpp"
#include "sim/math/invalid_input.hpp"
#include "sim/spline/spline.hpp"

namespace everroad::host {
namespace {

using Notes = std::vector<std::string>;

/// Leaves out the places that edits have taken the road from under.
void cut_to_length(Scenario& scenario, double length_m, Notes& notes) {
  const auto beyond = [&](const std::string& key, double at_m) {
    if (at_m <= length_m) return false;
    notes.push_back(fmt::format("{} = {} was beyond the road's end, and is left out.", key, at_m));
    return true;
  };
  for (std::size_t i = 0; i < scenario.players.size(); ++i) {
    std::optional<double>& start_m = scenario.players[i].start_m;
    if (start_m && beyond(element_key("players", i) + ".start_m", *start_m)) start_m.reset();
  }
  if (scenario.race && beyond("race.start_m", scenario.race->start_m)) scenario.race->start_m = 0;
  const auto cut = [&](const char* name, auto& list) {
    const auto count = std::erase_if(list, [&](const auto& one) { return one.at_m > length_m; });
    if (count == 0) return;
    notes.push_back(fmt::format(
        "{} of [[{}]] lay beyond the road's end. Without them, later vehicles have lower ids.",
        count, name));
  };
  cut("vehicles", scenario.vehicles);
  cut("obstacles", scenario.obstacles);
}

/// Why it makes no world. Empty if it does.
std::string refusal_of(const Scenario& scenario) {
  try {
    const World trial(scenario);
    return "";
  } catch (const InvalidInput& error) {
    return error.what();
  }
}

/// A designer's points must never be lost, so a scenario that still makes no world is only noted.
Notes fit_to_road(Scenario& scenario, double length_m) {
  Notes notes;
  cut_to_length(scenario, length_m, notes);
  const std::optional<int> given_count = scenario.traffic.count;
  std::string refusal = refusal_of(scenario);
  while (refusal.starts_with("traffic.count") && scenario.traffic.count > 0) {
    *scenario.traffic.count /= 2;
    refusal = refusal_of(scenario);
  }
  if (scenario.traffic.count != given_count) {
    notes.push_back(fmt::format("traffic.count = {} no longer fits on the road, and is now {}.",
                                *given_count, *scenario.traffic.count));
  }
  if (!refusal.empty()) notes.push_back("This must be put right before it loads: " + refusal);
  return notes;
}

std::string as_comments(const Notes& notes) {
  std::string text;
  for (const std::string& note : notes) text += fmt::format("# {}\n", note);
  return text;
}

}  // namespace

std::function<v1::GetScenarioResponse()> saved_scenario(const World& world,
                                                        const v1::GetScenarioRequest& request) {
  const bool edited = !request.as_created() && world.spline() && world.spline()->revision() > 0;
  return [scenario = request.as_created() ? world.scenario() : world.current_scenario(), edited,
          length_m = edited ? world.road().length_m() : 0, tick = world.tick(),
          as_toml = request.as_toml()]() mutable {
    const Notes notes = edited ? fit_to_road(scenario, length_m) : Notes();
    v1::GetScenarioResponse response;
    response.set_tick(tick);
    response.mutable_notes()->Add(notes.begin(), notes.end());
    if (as_toml) {
      response.set_toml(as_comments(notes) + codec::to_toml(scenario));
    } else {
      *response.mutable_scenario() = codec::to_message(scenario);
    }
    return response;
  };
}

}  // namespace everroad::host
