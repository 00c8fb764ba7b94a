# It links no gRPC, so that the thread sanitizer sees nearly all that runs.
everroad_test(host
  SOURCES host_test.cpp hosted_world_test.cpp view_test.cpp watch_test.cpp
  USES everroad::host)
