find_package(Protobuf REQUIRED)
find_package(gRPC REQUIRED CONFIG)

# everroad_protoc(cpp ROOT folder PROTOS a/b.proto OUT sources) generates a/b.pb.{h,cc}, and with
# grpc in place of cpp, a/b.grpc.pb.{h,cc}. Both go to `generated` in the build folder.
function(everroad_protoc language)
  cmake_parse_arguments(arg "" "ROOT;OUT" "PROTOS" ${ARGN})
  set(folder ${PROJECT_BINARY_DIR}/generated)
  string(REPLACE "cpp." "" ending "${language}.pb")
  list(TRANSFORM arg_PROTOS PREPEND ${arg_ROOT}/ OUTPUT_VARIABLE inputs)
  list(TRANSFORM arg_PROTOS REPLACE "(.*)proto$" "${folder}/\\1${ending}.cc" OUTPUT_VARIABLE sources)
  list(TRANSFORM sources REPLACE "cc$" "h" OUTPUT_VARIABLE headers)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${sources} ${headers} DEPENDS ${inputs}
    COMMAND protobuf::protoc -I ${arg_ROOT} --${language}_out ${folder}
      --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin> ${inputs}
    COMMENT "Generating ${language} code from ${arg_ROOT}" VERBATIM)
  set(${arg_OUT} ${sources} PARENT_SCOPE)
endfunction()

# everroad_generated(messages SOURCES a.pb.cc USES ...) defines everroad::messages. Generated code
# is not held to our warnings.
function(everroad_generated name)
  cmake_parse_arguments(arg "" "" "SOURCES;USES" ${ARGN})
  add_library(everroad_${name} STATIC ${arg_SOURCES})
  add_library(everroad::${name} ALIAS everroad_${name})
  target_include_directories(everroad_${name} SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
  target_link_libraries(everroad_${name} PUBLIC ${arg_USES})
endfunction()

file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} everroad/v1/*.proto)
everroad_protoc(cpp ROOT ${CMAKE_CURRENT_SOURCE_DIR} PROTOS ${protos} OUT sources)
everroad_generated(messages SOURCES ${sources} USES protobuf::libprotobuf)

list(FILTER protos INCLUDE REGEX "(play|_service).proto$")
everroad_protoc(grpc ROOT ${CMAKE_CURRENT_SOURCE_DIR} PROTOS ${protos} OUT sources)
everroad_generated(services SOURCES ${sources} USES everroad::messages gRPC::grpc++)

find_path(GRPC_PROTO_DIR grpc/health/v1/health.proto PATH_SUFFIXES share/grpc-proto REQUIRED)
everroad_protoc(cpp ROOT ${GRPC_PROTO_DIR} PROTOS grpc/health/v1/health.proto OUT sources)
everroad_protoc(grpc ROOT ${GRPC_PROTO_DIR} PROTOS grpc/health/v1/health.proto OUT service)
everroad_generated(health SOURCES ${sources} ${service} USES protobuf::libprotobuf gRPC::grpc++)

# The compact encoding. It links nothing, so clients can use it.
everroad_library(chunk SOURCES codec/chunk_decoder.cpp codec/chunk_encoder.cpp)

everroad_library(codec
  SOURCES
    codec/chunk_source.cpp codec/event.cpp codec/frame.cpp codec/query.cpp codec/request.cpp
    codec/player.cpp codec/road.cpp codec/vehicle.cpp
  USES everroad::chunk everroad::messages everroad::sim)
include(codec/scenario.cmake)

# What the command lines of the server and of the clients share.
everroad_library(console SOURCES console/file_set.cpp console/progress.cpp USES fmt::fmt)
