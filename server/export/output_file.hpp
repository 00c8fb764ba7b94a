#pragma once

#include <filesystem>
#include <fstream>

#include <fmt/format.h>

namespace everroad::output {

/// A file, pipe or device that is written in large pieces, each of whole lines.
class OutputFile {
 public:
  /// Throws std::invalid_argument if it cannot be written to. What the file holds stays until
  /// `clear`, so that all outputs can be checked before any is overwritten.
  explicit OutputFile(std::filesystem::path path);

  void clear();
  /// Where the text of the current line goes.
  fmt::appender line() { return fmt::appender(buffer_); }
  /// These two throw std::system_error if a write fails.
  void end_line();
  void close();

 private:
  void flush();
  void check() const;

  std::filesystem::path path_;
  std::ofstream file_;
  fmt::memory_buffer buffer_;
};

}  // namespace everroad::output
