everroad_library(host
  SOURCES
    api.cpp audience.cpp concern.cpp entropy.cpp event_log.cpp failure.cpp host.cpp
    hosted_world.cpp input_queue.cpp pacer.cpp peer.cpp play_feed.cpp play_opening.cpp
    play_request.cpp play_session.cpp play_stream.cpp play_subscription.cpp saved_scenario.cpp seats.cpp
    shared_cars.cpp shared_chunks.cpp shared_race.cpp subscription.cpp tick_clock.cpp view.cpp
    vicinity.cpp watch_subscription.cpp world_list.cpp world_request.cpp
  USES everroad::codec Boost::headers spdlog::spdlog Threads::Threads)
