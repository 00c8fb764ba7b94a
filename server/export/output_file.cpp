#include "server/export/output_file.hpp"

#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace everroad::output {

constexpr std::size_t kFlushBytes = std::size_t{64} << 10;

OutputFile::OutputFile(std::filesystem::path path)
    : path_(std::move(path)), file_(path_, std::ios::binary | std::ios::app) {
  if (!file_) {
    throw std::invalid_argument(fmt::format("cannot write to \"{}\": {}", path_.string(),
                                            std::generic_category().message(errno)));
  }
}

void OutputFile::clear() {
  if (is_regular_file(path_)) resize_file(path_, 0);
}

void OutputFile::end_line() {
  buffer_.push_back('\n');
  if (buffer_.size() >= kFlushBytes) flush();
}

void OutputFile::close() {
  flush();
  file_.close();
  check();
}

void OutputFile::flush() {
  file_.write(buffer_.data(), std::ssize(buffer_)).flush();
  check();
  buffer_.clear();
}

void OutputFile::check() const {
  if (!file_) {
    const std::error_code error(errno, std::generic_category());
    throw std::system_error(error, fmt::format("writing \"{}\" failed", path_.string()));
  }
}

}  // namespace everroad::output
