#pragma once

#include <filesystem>
#include <functional>
#include <ostream>
#include <vector>

namespace everroad::console {

/// Files that appear whole and together, or not at all. Each is written as a hidden draft beside
/// its place. Drafts are removed on any way out, by a signal too. A process has one set at a time.
class FileSet {
 public:
  FileSet();
  FileSet(const FileSet&) = delete;
  FileSet& operator=(const FileSet&) = delete;
  ~FileSet();

  /// Throws std::invalid_argument if there can be no such file, and std::system_error if a write
  /// fails.
  void add(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);
  /// Puts them in place, in the order in which they were added. If one cannot be, this puts back
  /// what was there and throws std::system_error.
  void commit();

 private:
  struct File {
    std::filesystem::path place;
    std::filesystem::path draft;
  };

  static void abandon(int signal);

  std::vector<File> files_;
};

}  // namespace everroad::console
