#include "tests/server/end_to_end/harness.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <system_error>
#include <thread>

#include <nlohmann/json.hpp>

namespace everroad::end_to_end {
namespace {

std::string read_until(std::FILE* file, int last) {
  std::string text;
  for (int c = 0; file != nullptr && (c = std::fgetc(file)) != EOF;) {
    text += static_cast<char>(c);
    if (c == last) break;
  }
  return text;
}

void require(bool done, const char* what) {
  if (!done) throw std::system_error(errno, std::generic_category(), what);
}

}  // namespace

Process::Process(Arguments command) {
  std::array<int, 2> ends{};
  require(pipe2(ends.data(), O_CLOEXEC) == 0, "pipe2");
  out_.reset(fdopen(ends[0], "r"));

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, fileno(err_.get()), STDERR_FILENO);
  // Tests that a shell runs in the background would hand on an ignored SIGINT.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

  std::vector<char*> argv;
  for (std::string& argument : command) argv.push_back(argument.data());
  argv.push_back(nullptr);
  errno = posix_spawnp(&pid_, argv[0], &files, &attributes, argv.data(), environ);
  require(errno == 0, argv[0]);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
}

Process::~Process() {
  if (pid_ == 0) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

std::string Process::read_line() {
  return read_until(out_.get(), '\n');
}

void Process::signal(int number) const {
  require(pid_ != 0 && kill(pid_, number) == 0, "kill");
}

bool Process::has_exited() const {
  siginfo_t info{};
  require(waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) == 0, "waitid");
  return info.si_pid != 0;
}

Outcome Process::wait() {
  std::string out = read_until(out_.get(), EOF);
  int status = 0;
  require(waitpid(std::exchange(pid_, 0), &status, 0) > 0, "waitpid");
  require(std::fseek(err_.get(), 0, SEEK_SET) == 0, "fseek");
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), std::move(out),
          read_until(err_.get(), EOF)};
}

void Served::SetUp() {
  std::string name = testing::TempDir() + "everroad-XXXXXX";
  require(mkdtemp(name.data()) != nullptr, "mkdtemp");
  folder = name;
}

// Every test thus also checks for a clean exit, in which a sanitizer has its say.
void Served::TearDown() {
  if (server) {
    server->signal(SIGTERM);
    const Outcome outcome = server->wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, testing::Not(testing::HasSubstr("unfinished")));
  }
  remove_all(folder);
}

std::string Served::write(const std::string& name, std::string_view text) const {
  std::ofstream(folder / name) << text;
  return folder / name;
}

void Served::serve(const Arguments& arguments) {
  const std::filesystem::path ready = folder / "ready.json";
  remove(ready);
  Arguments command{EVERROAD_BINARY, "serve",       "--grpc",       "127.0.0.1:0",
                    "--http",        "127.0.0.1:0", "--ready-file", ready};
  command.insert(command.end(), arguments.begin(), arguments.end());
  server = std::make_unique<Process>(command);
  while (!exists(ready)) {
    if (server->has_exited()) throw std::runtime_error(std::exchange(server, {})->wait().err);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  const auto addresses = nlohmann::json::parse(std::ifstream(ready));
  grpc_address = addresses.at("grpc");
  http_address = addresses.at("http");
}

Arguments Served::ctl(const Arguments& arguments) const {
  Arguments command{EVERROADCTL_BINARY};
  command.insert(command.end(), arguments.begin(), arguments.end());
  command.insert(command.end(), {"--server", grpc_address});
  return command;
}

void expect_failure(const Arguments& command, int status, const std::string& message) {
  SCOPED_TRACE(testing::PrintToString(command));
  const Outcome outcome = Process(command).wait();
  EXPECT_EQ(outcome.status, status);
  EXPECT_THAT(outcome.err, testing::HasSubstr(message));
  EXPECT_EQ(outcome.out, "");
}

}  // namespace everroad::end_to_end
