#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

#include "tests/sim/support/helpers.hpp"

namespace {
std::size_t allocations = 0;
}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace everroad::testing {
namespace {

TEST(Allocation, NoneOnceAWorldHasGrownToItsSize) {
  for (const char* name : {"overtaker", "room-200", "ring-1000"}) {
    const std::size_t at_first = allocations;
    World world(scene(name));
    run_for(world, 1800);
    ASSERT_GT(allocations, at_first);

    const std::size_t before = allocations;
    run_for(world, 300);
    EXPECT_EQ(allocations, before) << name;
  }
}

}  // namespace
}  // namespace everroad::testing
