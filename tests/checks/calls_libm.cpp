// What the core must not do, to show that libm_imports.sh notices.

#include <cmath>

namespace everroad {

// NOLINTNEXTLINE(misc-use-internal-linkage): the compiler would drop it.
double calls_libm(double x, float y) {
  return std::exp(x) + std::log(x) + std::pow(x, y) + std::sin(y) + std::sqrt(x);
}

}  // namespace everroad
