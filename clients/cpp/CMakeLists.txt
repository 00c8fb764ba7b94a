find_package(CLI11 REQUIRED CONFIG)

everroad_library(client SOURCES client.cpp USES everroad::services)

add_executable(everroadctl ctl/actions.cpp ctl/fields.cpp ctl/main.cpp ctl/subcommands.cpp)
target_link_libraries(everroadctl PRIVATE
  everroad::client everroad::console everroad::json CLI11::CLI11)
target_compile_definitions(everroadctl PRIVATE EVERROAD_VERSION="${PROJECT_VERSION}")
everroad_target(everroadctl)
