find_package(benchmark REQUIRED)

add_executable(sim_bench step_bench.cpp edit_bench.cpp query_bench.cpp)
target_link_libraries(sim_bench PRIVATE everroad::scenes benchmark::benchmark_main)
target_compile_definitions(sim_bench PRIVATE
  EVERROAD_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, $<CONFIG>")
everroad_target(sim_bench)

add_test(NAME Benchmarks.Run
  COMMAND sim_bench "--benchmark_filter=-/10000" --benchmark_min_time=0)
