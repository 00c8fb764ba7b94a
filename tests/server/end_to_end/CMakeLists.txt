find_package(nlohmann_json REQUIRED CONFIG)

everroad_test(end_to_end
  SOURCES ctl_test.cpp docs_test.cpp grpc_test.cpp harness.cpp play_test.cpp serve_test.cpp
    spline_test.cpp web_test.cpp
  USES everroad::client everroad::health everroad::web nlohmann_json::nlohmann_json)
target_compile_definitions(end_to_end_test PRIVATE
  EVERROAD_BINARY="$<TARGET_FILE:everroad>" EVERROADCTL_BINARY="$<TARGET_FILE:everroadctl>")
add_dependencies(end_to_end_test everroad everroadctl)
