find_package(fmt REQUIRED CONFIG)

everroad_library(export
  SOURCES event_lines.cpp output_file.cpp trace.cpp
  USES everroad::codec fmt::fmt)

add_subdirectory(road)
