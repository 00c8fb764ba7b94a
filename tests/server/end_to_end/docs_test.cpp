// The commands that the docs show, run as a reader would paste them.

#include <fstream>

#include "tests/server/end_to_end/harness.hpp"

namespace everroad::end_to_end {
namespace {

std::vector<std::string> commands_in(const std::string& page) {
  std::vector<std::string> commands;
  std::ifstream file(EVERROAD_SOURCE_DIR "/" + page);
  bool in_shell_block = false;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("```")) in_shell_block = line == "```sh";
    if (in_shell_block && (line.starts_with("everroadctl ") || line.starts_with("everroad run "))) {
      commands.push_back(line);
    }
  }
  return commands;
}

/// `head` ends an endless watch, which then exits with 0.
constexpr const char* kScript = R"(
    set -o pipefail
    folder=$1 everroad=$2 everroadctl=$3 address=$4 line=$5
    everroad() { "$everroad" "$@"; }
    everroadctl() { "$everroadctl" --server "$address" "$@"; }
    cd "$folder" && eval "$line" | head -n 3)";

using Docs = Served;

TEST_F(Docs, TheirCommandsWork) {
  create_directory_symlink(EVERROAD_SOURCE_DIR "/scenarios", folder / "scenarios");
  serve();
  for (const char* page : {"README.md", "docs/api.md", "docs/cli.md"}) {
    const std::vector<std::string> commands = commands_in(page);
    EXPECT_FALSE(commands.empty()) << page;
    for (const std::string& line : commands) {
      SCOPED_TRACE(line);
      const Outcome outcome = Process({"bash", "-c", kScript, page, folder, EVERROAD_BINARY,
                                       EVERROADCTL_BINARY, grpc_address, line})
                                  .wait();
      EXPECT_EQ(outcome.status, 0);
      EXPECT_EQ(outcome.err, "");
      EXPECT_THAT(outcome.out, testing::StartsWith("{"));
    }
  }
}

}  // namespace
}  // namespace everroad::end_to_end
