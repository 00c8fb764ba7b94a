#include <algorithm>
#include <bit>
#include <cmath>
#include <new>
#include <random>
#include <vector>

#include <stb/stb_image_write.h>
#include <glm/common.hpp>
#include <glm/gtc/type_precision.hpp>

#include "server/export/road/paint.hpp"
#include "server/export/road/texture.hpp"

namespace everroad::output {
namespace {

/// A power of two, as mipmaps on older devices need.
int pixels_for(double length_m, double per_m, double most) {
  const double wanted = std::clamp(length_m * per_m, 64.0, most);
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(wanted)));
}

/// The share of a pixel that a stripe covers.
double cover(const Stripe& stripe, double offset_m, double pixel_m) {
  const double low = std::max(offset_m - pixel_m / 2, stripe.offset_m - stripe.width_m / 2);
  const double high = std::min(offset_m + pixel_m / 2, stripe.offset_m + stripe.width_m / 2);
  return std::max(high - low, 0.0) / pixel_m;
}

/// How much paint a dashed line has had after so many periods. A dash is in the middle of each.
double dash_paint(double periods) {
  const double whole = std::floor(periods);
  return whole * kDashShare + std::clamp(periods - whole - (1 - kDashShare) / 2, 0.0, kDashShare);
}

/// Tyres darken two tracks in each lane.
double wear(const Road& road, double offset_m) {
  const LaneSettings& lanes = road.cross_section();
  double darkest = 0;
  for (int lane = 0; lane < lanes.count(); ++lane) {
    const double from_middle_m =
        std::abs(offset_m - lanes.offset_m(lane, road.left_hand_traffic()));
    darkest = std::max(darkest, 1 - glm::smoothstep(0.1, 0.5, std::abs(from_middle_m - 0.8)));
  }
  return 1 - 0.07 * darkest;
}

/// A column of pixels, beside a dash and beside a gap.
struct Column {
  Colour gap = kAsphalt;
  Colour dash{};
};

std::vector<Column> columns_of(const Road& road, int width) {
  const std::vector<Stripe> paving = paving_of(road);
  const std::vector<Stripe> lines = lines_of(road);
  const double pixel_m = road.surface_m() / width;
  std::vector<Column> columns(width);
  for (int index = 0; index < width; ++index) {
    const double offset_m = road.surface_m() / 2 - (index + 0.5) * pixel_m;
    const auto lay = [&](Colour& under, const Stripe& stripe) {
      under = glm::mix(under, stripe.colour, cover(stripe, offset_m, pixel_m));
    };
    auto& [gap, dash] = columns[index];
    for (const Stripe& stripe : paving) lay(gap, stripe);
    dash = gap *= wear(road, offset_m);
    for (const Stripe& line : lines) {
      lay(dash, line);
      if (!line.dashed) lay(gap, line);
    }
  }
  return columns;
}

std::string as_png(const std::vector<glm::u8vec3>& pixels, int width, int height) {
  std::string bytes;
  const auto append = [](void* text, void* data, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
  };
  if (stbi_write_png_to_func(append, &bytes, width, height, 3, pixels.data(), 0) == 0) {
    throw std::bad_alloc();
  }
  return bytes;
}

}  // namespace

Texture paint_texture(const Survey& survey) {
  const double tile_m = 1 / survey.v_per_m;
  const int width = pixels_for(survey.road.surface_m(), 64, 2048);
  const int height = pixels_for(tile_m, 16, 1024);
  const double periods_per_row = std::max(std::round(tile_m / kDashPeriodM), 1.0) / height;
  const std::vector<Column> columns = columns_of(survey.road, width);

  std::minstd_rand grain;  // NOLINT(bugprone-random-generator-seed): the same file every time.
  std::vector<glm::u8vec3> pixels;
  pixels.reserve(columns.size() * height);
  for (int row = 0; row < height; ++row) {
    const double paint =
        dash_paint((row + 1) * periods_per_row) - dash_paint(row * periods_per_row);
    for (const Column& column : columns) {
      const double speck = static_cast<double>(grain() % 5) * 2 - 4;
      pixels.emplace_back(glm::mix(column.gap, column.dash, paint / periods_per_row) + speck + 0.5);
    }
  }
  return {.bytes = as_png(pixels, width, height), .symmetric = true};
}

}  // namespace everroad::output
