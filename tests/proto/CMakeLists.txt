everroad_test(scenario
  SOURCES json_test.cpp scenario_file_test.cpp scenario_reference_test.cpp scenario_test.cpp
    toml_test.cpp
  USES everroad::codec)
everroad_test(stream SOURCES player_test.cpp stream_test.cpp USES everroad::codec)
everroad_test(console SOURCES file_set_test.cpp progress_test.cpp USES everroad::console)

find_package(nlohmann_json REQUIRED CONFIG)
everroad_test(chunk SOURCES chunk_test.cpp chunk_vectors_test.cpp
  USES everroad::codec nlohmann_json::nlohmann_json)
