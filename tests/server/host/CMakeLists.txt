# It links no gRPC, so that the thread sanitizer sees nearly all that runs.
everroad_test(host
  SOURCES
    host_test.cpp hosted_world_test.cpp play_random_test.cpp play_test.cpp
    road_change_random_test.cpp road_change_test.cpp seat_test.cpp streamed_mesh_test.cpp
    view_test.cpp watch_test.cpp
  USES everroad::host everroad::play_view)
