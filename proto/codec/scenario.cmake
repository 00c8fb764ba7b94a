find_package(fmt REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED CONFIG)
find_package(tomlplusplus REQUIRED CONFIG)

# Messages to and from text. It links no part of the core, so clients can use it.
everroad_library(json
  SOURCES
    codec/enum_words.cpp
    codec/json.cpp
    codec/scenario_file.cpp
    codec/scenario_keys.cpp
    codec/scenario_limits.cpp
    codec/scenario_syntax.cpp
    codec/scenario_wording.cpp
    codec/toml.cpp
  USES everroad::messages)
target_link_libraries(everroad_json PRIVATE
  fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)

# Scenario and command messages to and from the core's settings.
target_sources(everroad_codec PRIVATE
  codec/command.cpp codec/layout.cpp codec/scenario.cpp codec/settings.cpp)
target_link_libraries(everroad_codec PUBLIC everroad::json)
