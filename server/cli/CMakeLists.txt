find_package(CLI11 REQUIRED CONFIG)

everroad_library(run
  SOURCES export.cpp run.cpp
  USES everroad::console everroad::export everroad::road_export)

add_executable(everroad main.cpp serve.cpp serve_loop.cpp)
target_link_libraries(everroad PRIVATE
  everroad::grpc_server everroad::run everroad::web CLI11::CLI11)
target_compile_definitions(everroad PRIVATE EVERROAD_VERSION="${PROJECT_VERSION}")
everroad_target(everroad)
