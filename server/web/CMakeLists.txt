everroad_library(web SOURCES web_server.cpp USES Boost::headers fmt::fmt Threads::Threads)
