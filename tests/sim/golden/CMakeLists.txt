everroad_library(scenes SOURCES scenes.cpp USES everroad::sim)

add_executable(golden_hashes golden_hashes.cpp)
target_link_libraries(golden_hashes PRIVATE everroad::scenes)
set_target_properties(golden_hashes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
everroad_target(golden_hashes)

set(goldens ${CMAKE_CURRENT_SOURCE_DIR}/goldens.sh)
set(hashes ${CMAKE_CURRENT_SOURCE_DIR}/hashes.txt)
set(print_hashes ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:golden_hashes>)

add_test(NAME Goldens.MatchThisBuild COMMAND ${goldens} check ${hashes} ${print_hashes})
add_custom_target(update_goldens COMMAND ${goldens} update ${hashes} ${print_hashes} VERBATIM)

if(EVERROAD_TESTS)
  # The loops have a second form for processors without AVX2. Sanitizers do not run under QEMU.
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
    add_test(NAME Goldens.MatchOnTheOldestX86
      COMMAND ${goldens} check ${hashes} qemu-x86_64 -cpu qemu64 $<TARGET_FILE:golden_hashes>)
  endif()
  add_test(NAME Goldens.KeepTheirHistory COMMAND ${goldens} history ${hashes})
  set_tests_properties(Goldens.KeepTheirHistory PROPERTIES SKIP_RETURN_CODE 77)
  add_test(NAME Goldens.ChangeOnlyWithTheRulesVersion
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/goldens_test.sh)
  if(EVERROAD_SERVER)
    everroad_test(scenes SOURCES scenes_test.cpp USES everroad::scenes everroad::codec everroad::json)
  endif()
endif()
