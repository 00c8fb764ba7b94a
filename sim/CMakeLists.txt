find_package(glm REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

everroad_library(math
  SOURCES math/bezier.cpp math/box.cpp math/elementary.cpp math/hash.cpp math/invalid_input.cpp
  USES glm::glm)
target_include_directories(everroad_math SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_compile_definitions(everroad_math PUBLIC GLM_FORCE_PURE)
# Fusing a multiply with an add changes bits. Dropping errno and traps changes none, and lets loops
# with a square root or a choice in them be vectorised.
target_compile_options(everroad_math PUBLIC -ffp-contract=off -fno-math-errno -fno-trapping-math)

everroad_library(road
  SOURCES road/chainage.cpp road/curve.cpp road/edge.cpp road/footing.cpp road/mesh.cpp
          road/path.cpp road/road.cpp road/road_finite.cpp road/tracking.cpp road/waypoints.cpp
  USES everroad::math)

everroad_library(highway
  SOURCES highway/highway_shape.cpp highway/treadmill.cpp
  USES everroad::road)

everroad_library(spline
  SOURCES spline/doubling_back.cpp spline/draft.cpp spline/fit.cpp spline/joint.cpp
          spline/layout.cpp spline/packer.cpp spline/ring.cpp spline/span_line.cpp spline/spans.cpp
          spline/spline.cpp spline/spline_surface.cpp
  USES everroad::road)

everroad_library(traffic
  SOURCES traffic/collisions.cpp traffic/even_spread.cpp traffic/fleet.cpp traffic/following.cpp
          traffic/footprints.cpp traffic/impulse.cpp traffic/lane_changes.cpp traffic/lane_order.cpp
          traffic/lane_state.cpp traffic/motion.cpp traffic/planning.cpp traffic/poses.cpp
          traffic/reseating.cpp traffic/reseating_loose.cpp traffic/safe_gap.cpp traffic/spacing.cpp
          traffic/spawner.cpp traffic/spawner_count.cpp traffic/spin_out.cpp traffic/traffic.cpp
          traffic/traffic_loose.cpp traffic/vehicles.cpp
  USES everroad::road)
# For `#pragma omp simd`, which needs no OpenMP library.
target_compile_options(everroad_traffic PRIVATE -fopenmp-simd)

everroad_library(player
  SOURCES player/autopilot.cpp player/car.cpp player/lane_assist.cpp player/overtake_plan.cpp
          player/player.cpp player/profile.cpp player/rejoin.cpp player/scorer.cpp
  USES everroad::traffic)

everroad_library(world
  SOURCES world/queries.cpp world/race.cpp world/room.cpp world/staging.cpp world/survey.cpp
          world/validate.cpp world/validate_commands.cpp world/vehicle_classes.cpp world/world.cpp
          world/world_commands.cpp world/world_highway.cpp world/world_players.cpp
          world/world_race.cpp world/world_reading.cpp world/world_road.cpp world/world_setup.cpp
          world/world_surface.cpp
  USES everroad::highway everroad::spline everroad::player)

add_library(everroad::sim ALIAS everroad_world)
