#pragma once

// What the subcommands do. Each prints one JSON object a line on standard output.

#include <cstdint>
#include <optional>
#include <string>

#include "clients/cpp/client.hpp"

namespace everroad::ctl {

/// Whoever reads standard output has had enough, which is no failure.
class OutputClosed : public std::exception {};

/// Writes to standard output at once.
void print_text(const std::string& text);

/// Prints the response's field `shown`, or all of it if that is empty. Asks for page after page.
void call_and_print(const client::Client& client, google::protobuf::Message& request,
                    const std::string& shown);

/// Shows progress on a terminal.
void step(const client::Client& client, const v1::StepWorldRequest& request);

void watch(const client::Client& client, const v1::WatchRequest& request,
           std::optional<std::uint64_t> frames);

/// Writes JSON to a file whose name ends in .json, and TOML to any other, or for "-" to standard
/// output.
void save(const client::Client& client, v1::GetScenarioRequest request, const std::string& path);

/// Sets the field of `wrapper`, such as a v1::Command, that has the type of `choice`.
void wrap(const google::protobuf::Message& choice, google::protobuf::Message& wrapper);

}  // namespace everroad::ctl
