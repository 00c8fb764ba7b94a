everroad_library(host
  SOURCES
    api.cpp audience.cpp event_log.cpp failure.cpp host.cpp hosted_world.cpp subscription.cpp
    tick_clock.cpp view.cpp world_list.cpp world_request.cpp
  USES everroad::codec Boost::headers spdlog::spdlog Threads::Threads)
