# Rules that the compiler cannot hold the core to. Each check is also shown to fail.
set(fails_with ${CMAKE_CURRENT_SOURCE_DIR}/fails_with.sh)

set(libm_imports ${CMAKE_CURRENT_SOURCE_DIR}/libm_imports.sh ${CMAKE_CXX_COMPILER})
get_property(core_libraries DIRECTORY ${PROJECT_SOURCE_DIR}/sim PROPERTY BUILDSYSTEM_TARGETS)
list(TRANSFORM core_libraries REPLACE ".+" "$<TARGET_FILE:\\0>")
add_test(NAME LibmCheck.PassesTheCore COMMAND ${libm_imports} ${core_libraries})

everroad_library(calls_libm SOURCES calls_libm.cpp)
add_test(NAME LibmCheck.CatchesInexactFunctions
  COMMAND ${fails_with} "imports exp log pow sinf:" ${libm_imports} $<TARGET_FILE:everroad_calls_libm>)

if(EVERROAD_TESTS)
  set(core_includes ${CMAKE_CURRENT_SOURCE_DIR}/core_includes.sh)
  add_test(NAME IncludeCheck.PassesTheCore COMMAND ${core_includes} ${PROJECT_SOURCE_DIR}/sim)

  function(expect_caught name header)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
    file(WRITE ${folder}/traffic/bad.hpp "#include ${header}\n")
    add_test(NAME IncludeCheck.Catches${name}
      COMMAND ${fails_with} "may not include ${header}" ${core_includes} ${folder})
  endfunction()
  expect_caught(AClock "<chrono>")
  expect_caught(ALogger "<spdlog/spdlog.h>")
  expect_caught(GlmTrigonometry "<glm/gtx/rotate_vector.hpp>")
  expect_caught(AProducer "\"sim/highway/window.hpp\"")
  expect_caught(TheProtocol "\"proto/codec/json.hpp\"")
endif()
