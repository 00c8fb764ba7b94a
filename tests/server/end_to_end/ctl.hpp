#pragma once

#include <sstream>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "tests/server/end_to_end/harness.hpp"

namespace everroad::end_to_end {

using nlohmann::json;

/// Runs everroadctl, expects it to succeed, and reads what it prints.
class Ctl : public Served {
 protected:
  std::vector<json> lines(const Arguments& arguments) const {
    const Outcome outcome = Process(ctl(arguments)).wait();
    EXPECT_EQ(outcome.status, 0) << testing::PrintToString(arguments);
    EXPECT_EQ(outcome.err, "");
    std::vector<json> objects;
    std::istringstream text(outcome.out);
    for (std::string line; std::getline(text, line);) objects.push_back(json::parse(line));
    return objects;
  }

  json one(const Arguments& arguments) const {
    const std::vector<json> objects = lines(arguments);
    EXPECT_EQ(objects.size(), 1);
    return objects.at(0);
  }

  std::string place(const Arguments& arguments) const {
    return one(arguments)["events"][0]["vehicle_placed"]["vehicle"].dump();
  }
};

}  // namespace everroad::end_to_end
