find_package(GTest REQUIRED CONFIG)
include(GoogleTest)

add_subdirectory(sim)
