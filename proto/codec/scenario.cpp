#include "proto/codec/scenario.hpp"

#include "proto/codec/settings.hpp"
#include "proto/codec/toml.hpp"

namespace everroad::codec {

Scenario from_message(const v1::Scenario& message) {
  Scenario scenario;
  settings::read(message, "", scenario);
  return scenario;
}

v1::Scenario to_message(const Scenario& scenario) {
  v1::Scenario message;
  settings::write(scenario, message);
  return message;
}

std::string to_toml(const Scenario& scenario) {
  v1::Scenario message;
  settings::write(scenario, message, settings::Defaults::kLeftOut);
  return to_toml(message);
}

}  // namespace everroad::codec
