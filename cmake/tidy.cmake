# The target `tidy` runs clang-tidy on each source. A clean one leaves a stamp, and is not checked
# again until it, a header that it includes, or the checks change.

file(GLOB_RECURSE tidy_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  sim/*.cpp proto/*.cpp server/*.cpp clients/cpp/*.cpp tests/*.cpp bench/*.cpp)

foreach(source IN LISTS tidy_sources)
  set(stamp ${PROJECT_BINARY_DIR}/tidy/${source}.clean)
  cmake_path(GET stamp PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  # clang-tidy drops -MD and its kin, so the list of headers is asked of the preprocessor itself.
  add_custom_command(OUTPUT ${stamp}
    COMMAND ${EVERROAD_TIDY} --quiet -p ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/${source}
            --extra-arg=-Wp,-dependency-file,${stamp}.d,-MT,tidy/${source}.clean,-sys-header-deps
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${source} .clang-tidy tests/.clang-tidy
    DEPFILE ${stamp}.d
    COMMENT "Tidying ${source}"
    VERBATIM)
  list(APPEND tidy_stamps ${stamp})
endforeach()

add_custom_target(tidy DEPENDS ${tidy_stamps})
if(EVERROAD_SERVER)
  add_dependencies(tidy everroad::services) # Writes the generated headers.
endif()
