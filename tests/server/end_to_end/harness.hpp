#pragma once

// The real binaries, on free loopback ports and in a folder of their own.

#include <sys/types.h>

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <gmock/gmock.h>

namespace everroad::end_to_end {

using Arguments = std::vector<std::string>;

struct Outcome {
  int status;  ///< Negative: the signal that ended it.
  std::string out;
  std::string err;
};

/// A child that is killed if it is not waited for. Its standard output is a pipe.
class Process {
 public:
  explicit Process(Arguments command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Empty at the end.
  std::string read_line();
  void close_output() { out_.reset(); }
  void signal(int number) const;
  [[nodiscard]] bool has_exited() const;
  Outcome wait();

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
  File out_{nullptr, std::fclose};
  File err_{std::tmpfile(), std::fclose};
  pid_t pid_ = 0;
};

class Served : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// Returns its path.
  std::string write(const std::string& name, std::string_view text) const;
  /// Returns once the ready file is there.
  void serve(const Arguments& arguments = {});
  /// An everroadctl command line, for this server.
  Arguments ctl(const Arguments& arguments) const;

  std::filesystem::path folder;
  std::unique_ptr<Process> server;
  std::string grpc_address;
  std::string http_address;
};

void expect_failure(const Arguments& command, int status, const std::string& message);

}  // namespace everroad::end_to_end
