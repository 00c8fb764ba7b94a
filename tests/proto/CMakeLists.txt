everroad_test(scenario
  SOURCES json_test.cpp scenario_file_test.cpp scenario_reference_test.cpp scenario_test.cpp
  USES everroad::codec)
everroad_test(stream SOURCES stream_test.cpp USES everroad::codec)
everroad_test(console SOURCES progress_test.cpp USES everroad::console)
