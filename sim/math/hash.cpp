#include "sim/math/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace everroad {

void Hasher::flush() {
  hash_ = XXH3_64bits_withSeed(buffer_.data(), used_, hash_);
  used_ = 0;
}

}  // namespace everroad
