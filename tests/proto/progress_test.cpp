#include "proto/console/progress.hpp"

#include <sstream>
#include <string>

#include <gmock/gmock.h>

namespace everroad::console {
namespace {

struct Watched {
  std::string text;
  int clock_reads = 0;
};

// Each tick takes 10 microseconds.
Watched watch_run(std::uint64_t ticks) {
  Watched watched;
  std::ostringstream terminal;
  std::chrono::steady_clock::time_point now;
  {
    Progress progress(&terminal, ticks, [&] {
      ++watched.clock_reads;
      return now;
    });
    for (std::uint64_t tick = 1; tick <= ticks; ++tick) {
      now += std::chrono::microseconds(10);
      progress.update(tick);
    }
  }
  watched.text = terminal.str();
  return watched;
}

TEST(Progress, AShortRunShowsNothing) {
  EXPECT_EQ(watch_run(90'000).text, "");
}

TEST(Progress, ALongRunShowsWhatIsLeftAndWipesIt) {
  const Watched watched = watch_run(400'000);
  EXPECT_THAT(watched.text, testing::ContainsRegex(R"(tick 2.{5} of 400000 \(5.%\), 2 s left)"));
  EXPECT_THAT(watched.text, testing::EndsWith("\r\x1b[K"));
  EXPECT_LT(watched.clock_reads, 50);
}

}  // namespace
}  // namespace everroad::console
