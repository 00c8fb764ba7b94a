// The one failure that no command can be led into. tests/export has the others.

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <system_error>

#include <gtest/gtest.h>

#include "proto/console/file_set.hpp"

namespace everroad::console {
namespace {

TEST(FileSet, PutsTheOldFilesBackIfOneCannotBeReplaced) {
  std::string name = testing::TempDir() + "everroad-XXXXXX";
  ASSERT_NE(mkdtemp(name.data()), nullptr);
  const std::filesystem::path folder = name;
  std::ofstream(folder / "old") << "before";
  {
    FileSet files;
    for (const char* file : {"old", "new", "blocked"}) {
      files.add(folder / file, [](std::ostream& out) { out << "after"; });
    }
    create_directory(folder / "blocked");
    EXPECT_THROW(files.commit(), std::system_error);
  }
  std::string text;
  std::ifstream(folder / "old") >> text;
  EXPECT_EQ(text, "before");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 2);
  remove_all(folder);
}

}  // namespace
}  // namespace everroad::console
