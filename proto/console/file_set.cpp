#include "proto/console/file_set.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <random>
#include <ranges>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <fmt/core.h>

namespace everroad::console {
namespace {

namespace fs = std::filesystem;

constexpr std::array kEndingSignals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};

std::atomic<const FileSet*> current_set;

/// While one of these lives, a signal waits.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : kEndingSignals) sigaddset(&held, signal);
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

std::error_code last_error() {
  return {errno, std::generic_category()};
}

[[noreturn]] void refuse_path(const fs::path& path, std::string_view why) {
  throw std::invalid_argument(fmt::format("cannot write to \"{}\": {}", path.string(), why));
}

[[noreturn]] void fail_to_write(const fs::path& path, std::error_code error) {
  throw std::system_error(error, fmt::format("writing \"{}\" failed", path.string()));
}

/// A link is followed, so that it stays a link.
fs::path place_of(const fs::path& path) {
  if (path.empty()) refuse_path(path, "the name is empty");
  std::error_code error;
  if (symlink_status(path, error).type() == fs::file_type::not_found) return path;
  const fs::file_status found = status(path, error);
  if (found.type() == fs::file_type::not_found) refuse_path(path, "it is a link to nothing");
  if (error) refuse_path(path, error.message());
  if (!is_regular_file(found)) refuse_path(path, "it must be a plain file or a new one");
  if (access(path.c_str(), W_OK) != 0) refuse_path(path, last_error().message());
  return canonical(path);
}

fs::path hidden_beside(const fs::path& place) {
  std::random_device random;
  return place.parent_path() / fmt::format(".everroad-{:016x}.tmp",
                                           std::uniform_int_distribution<std::uint64_t>()(random));
}

}  // namespace

FileSet::FileSet() {
  current_set = this;
  for (const int signal : kEndingSignals) {
    // One that is ignored, as under nohup, stays so.
    if (std::signal(signal, abandon) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on a file's size is then a failed write.
}

FileSet::~FileSet() {
  for (const File& file : files_) unlink(file.draft.c_str());
  current_set = nullptr;
}

void FileSet::abandon(int signal) {
  if (const FileSet* set = current_set) {
    for (const File& file : set->files_) unlink(file.draft.c_str());
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void FileSet::add(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  const fs::path place = place_of(path);
  const fs::path draft = hidden_beside(place);
  {
    const HeldSignals held;
    files_.push_back({place, draft});
  }
  std::ofstream stream(draft, std::ios::binary);
  if (!stream) {
    const std::error_code error = last_error();
    if (error == std::errc::no_space_on_device) fail_to_write(path, error);
    refuse_path(path, error.message());
  }
  if (exists(place)) permissions(draft, status(place).permissions());
  try {
    stream.exceptions(std::ios::badbit | std::ios::failbit);
    write(stream);
    stream.close();
  } catch (const std::ios::failure&) {
    fail_to_write(path, last_error());
  }
}

void FileSet::commit() {
  const HeldSignals held;
  std::vector<std::pair<fs::path, fs::path>> moves;
  const auto move = [&](const fs::path& from, const fs::path& to, const fs::path& place) {
    std::error_code error;
    rename(from, to, error);
    if (error) {
      for (const auto& [was, is] : moves | std::views::reverse)
        std::rename(is.c_str(), was.c_str());
      fail_to_write(place, error);
    }
    moves.emplace_back(from, to);
  };
  std::vector<fs::path> old_files;
  for (const File& file : files_) {
    // Nothing can fail after the last, so it replaces its old file in one step.
    if (&file != &files_.back() && exists(file.place)) {
      move(file.place, old_files.emplace_back(hidden_beside(file.place)), file.place);
    }
    move(file.draft, file.place, file.place);
  }
  for (const fs::path& old_file : old_files) unlink(old_file.c_str());
  files_.clear();
}

}  // namespace everroad::console
