#include "sim/spline/packer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/common.hpp>

namespace everroad {
namespace {

constexpr double kLongestPieceM = 400;
constexpr double kMostPieceTurn = 1.2;
/// Traffic takes a whole segment at the speed of its tightest bend. That may cost it this long.
constexpr double kMostDelayS = 1.5;
/// A stride must be long enough to show in floats, where it lies.
constexpr double kFinestShare = 1e-3;

/// These two keep an edit quick.
constexpr int kMostSpansInARun = 96;
constexpr std::size_t kMostPassed = 7;

/// What a segment has taken on so far.
class Load {
 public:
  /// False if that is too much, and then it is of no more use.
  bool take(const Stride& stride) {
    // At the usual cornering, up to a speed that few limits exceed.
    const double curvature = std::max(std::abs(stride.turn) / stride.length_m, 1.0 / 400);
    const double pace_spm = std::sqrt(curvature / 3);
    const bool too_fine = stride.length_m < kFinestShare * length_m_;
    length_m_ += stride.length_m;
    turn_ += std::abs(stride.turn);
    time_s_ += stride.length_m * pace_spm;
    slowest_spm_ = std::max(slowest_spm_, pace_spm);
    ++strides_;
    return strides_ == 1 ||
           (strides_ <= Curve::kMaxSpans && !too_fine && length_m_ <= kLongestPieceM &&
            turn_ <= kMostPieceTurn && length_m_ * slowest_spm_ - time_s_ <= kMostDelayS);
  }

  bool take_all(const std::vector<Stride>& strides) {
    return std::all_of(strides.begin() + 1, strides.end(),
                       [this](const Stride& one) { return take(one); });
  }

 private:
  int strides_ = 0;
  double length_m_ = 0;
  double turn_ = 0;
  double time_s_ = 0;
  double slowest_spm_ = 0;
};

}  // namespace

Extent Extent::with(const Extent& other) const {
  return {glm::min(min, other.min), glm::max(max, other.max)};
}

void Packer::Run::append(const Stride& stride) {
  const Stride& from = strides[strides.size() - 2];
  const Stride longer{stride.position, stride.tangent, strides.back().length_m + stride.length_m,
                      strides.back().turn + stride.turn};
  passed.push_back(strides.back());
  const auto is_met = [&](const Stride& one) {
    return parts_needed(from, longer, one.position, one.tangent, one.length_m) <= 1;
  };
  if (passed.size() <= kMostPassed && std::ranges::all_of(passed, is_met)) {
    strides.back() = longer;
  } else {
    passed.clear();
    strides.push_back(stride);
  }
}

std::uint32_t Packer::add(const FittedSpan& span) {
  const std::vector<Stride>& strides = span.strides;
  if (open_.spans > 0 && open_.spans < kMostSpansInARun) {
    trial_ = open_;
    for (const Stride& stride : std::span(strides).subspan(1)) trial_.append(stride);
    if (Load().take_all(trial_.strides)) {
      std::swap(open_, trial_);
      ++open_.spans;
      return 0;
    }
  }
  close_open();
  if (Load().take_all(strides)) {
    open_ = {.strides = strides, .spans = 1};
    return 1;
  }
  const std::size_t before = pieces_.size();
  for (std::size_t first = 0, last = 0; first + 1 < strides.size(); first = last) {
    for (Load load; last + 1 < strides.size() && load.take(strides[last + 1]);) ++last;
    close(std::span(strides).subspan(first, last - first + 1));
  }
  return static_cast<std::uint32_t>(pieces_.size() - before);
}

std::vector<Piece> Packer::finish() {
  close_open();
  return std::exchange(pieces_, {});
}

void Packer::close_open() {
  if (open_.spans > 0) close(open_.strides);
  open_.spans = 0;
}

void Packer::close(std::span<const Stride> strides) {
  auto shape = std::make_shared<SegmentShape>();
  shape->id = next_id_++;
  shape->anchor = strides.front().position;
  shape->centre.add({glm::vec3(0), strides.front().tangent, 0, 0});
  Extent extent{planar(shape->anchor), planar(shape->anchor)};
  Range heights_m{shape->anchor.y, shape->anchor.y};
  double turn = 0;
  for (std::size_t i = 1; i < strides.size(); ++i) {
    const Stride& from = strides[i - 1];
    const Stride& to = strides[i];
    shape->length_m += to.length_m;
    turn += to.turn;
    shape->centre.add({to.position - shape->anchor, to.tangent, static_cast<float>(shape->length_m),
                       static_cast<float>(turn)});
    // A cubic lies within its control points.
    for (const glm::dvec3& control : {from.position + from.tangent * (to.length_m / 3),
                                      to.position - to.tangent * (to.length_m / 3), to.position}) {
      extent = extent.with({planar(control), planar(control)});
      heights_m = {std::min(heights_m.min, control.y), std::max(heights_m.max, control.y)};
    }
  }
  pieces_.push_back({std::move(shape), extent, heights_m});
}

}  // namespace everroad
