find_package(pugixml REQUIRED CONFIG)
find_package(TinyGLTF REQUIRED CONFIG)
find_library(STB_LIBRARY stb REQUIRED)

everroad_library(road_export
  SOURCES glb.cpp mesh_parts.cpp obj.cpp paint.cpp texture_file.cpp
          texture_painting.cpp map_legend.cpp map_road.cpp map_sheet.cpp reference_line.cpp svg.cpp
          xml.cpp xodr.cpp
  USES everroad::sim fmt::fmt pugixml::pugixml TinyGLTF::TinyGLTF ${STB_LIBRARY})
