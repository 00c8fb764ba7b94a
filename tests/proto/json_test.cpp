#include "proto/codec/json.hpp"

#include <cmath>

#include <gmock/gmock.h>
#include <google/protobuf/type.pb.h>
#include <google/protobuf/wrappers.pb.h>

#include "everroad/v1/scenario.pb.h"

namespace everroad::codec {
namespace {

template <typename Wrapper>
std::string json_of(auto value) {
  Wrapper message;
  message.set_value(value);
  return to_json(message);
}

TEST(Json, NumbersAreExactAndShort) {
  namespace pb = google::protobuf;
  EXPECT_EQ(json_of<pb::UInt64Value>(UINT64_MAX), R"({"value":18446744073709551615})");
  EXPECT_EQ(json_of<pb::Int64Value>(INT64_MIN), R"({"value":-9223372036854775808})");
  EXPECT_EQ(json_of<pb::FloatValue>(0.1F), R"({"value":0.1})");
  EXPECT_EQ(json_of<pb::DoubleValue>(10000000000.0001), R"({"value":10000000000.0001})");
  EXPECT_EQ(json_of<pb::DoubleValue>(std::nan("")), R"({"value":null})");
}

TEST(Json, TextStaysOnItsLine) {
  EXPECT_EQ(json_of<google::protobuf::StringValue>("a\"b\\\n\x01é"),
            R"({"value":"a\"b\\\n\u0001é"})");
}

TEST(Json, ZerosListsAndEnumNamesArePrinted) {
  google::protobuf::Type type;
  type.add_oneofs(std::string("a"));
  type.add_oneofs(std::string("b"));
  EXPECT_THAT(to_json(type),
              testing::StartsWith(R"({"name":"","fields":[],"oneofs":["a","b"],"options":[],)"
                                  R"("syntax":"SYNTAX_PROTO2")"));
}

TEST(Json, FieldsThatMayBeAbsentArePrintedOnlyIfSet) {
  v1::Command command;
  EXPECT_EQ(to_json(command), "{}");
  command.mutable_set_speed()->set_at_once(false);
  EXPECT_EQ(to_json(command), R"({"set_speed":{"at_once":false}})");
}

}  // namespace
}  // namespace everroad::codec
