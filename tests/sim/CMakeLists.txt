everroad_test(sim
  SOURCES support/drawn_roads.cpp support/random_scenarios.cpp support/referee.cpp
          math/box_test.cpp math/math_test.cpp
          road/lanes_test.cpp road/mesh_test.cpp
          highway/shape_test.cpp highway/treadmill_test.cpp
          spline/edit_test.cpp spline/open_road_test.cpp spline/shape_test.cpp
          traffic/collisions_test.cpp traffic/following_test.cpp traffic/footprints_test.cpp
          traffic/lane_changes_test.cpp traffic/spawner_test.cpp
          player/autopilot_test.cpp player/car_test.cpp player/modes_test.cpp player/score_test.cpp
          world/commands_test.cpp world/handedness_test.cpp world/players_test.cpp
          world/queries_test.cpp world/race_test.cpp world/random_edits_test.cpp
          world/random_players_test.cpp world/random_worlds_test.cpp world/world_test.cpp
  USES everroad::scenes)

# A program of its own, since it replaces operator new.
everroad_test(allocation SOURCES world/allocation_test.cpp USES everroad::scenes)
