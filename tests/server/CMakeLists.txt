find_package(nlohmann_json REQUIRED CONFIG)
everroad_test(run
  SOURCES run_test.cpp
  USES everroad::run nlohmann_json::nlohmann_json)
target_compile_definitions(run_test PRIVATE EVERROAD_BINARY="$<TARGET_FILE:everroad>")
add_dependencies(run_test everroad)

add_subdirectory(host)
add_subdirectory(end_to_end)
