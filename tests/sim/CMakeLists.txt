everroad_test(sim
  SOURCES support/referee.cpp world/random_worlds_test.cpp
  USES everroad::scenes)
