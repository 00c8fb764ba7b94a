everroad_library(web
  SOURCES calls.cpp guard.cpp play_socket.cpp routes.cpp web_server.cpp wire.cpp worlds_page.cpp
  USES everroad::host everroad::viewer_files)
