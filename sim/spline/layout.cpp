#include "sim/spline/layout.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "sim/spline/doubling_back.hpp"
#include "sim/spline/flaw.hpp"

namespace everroad {
namespace {

constexpr std::size_t kMostPieces = 200'000;

double turn_of(const Piece& piece) {
  return piece.shape->centre.knots().back().turn;
}

[[noreturn]] void refuse_length(std::size_t point) {
  refuse_shape(point, "by here the road is too long: it may run for " +
                          to_text(kMaxSplineLengthM / 1000) + " km, in at most " +
                          std::to_string(kMostPieces) + " segments");
}

/// Walks the old spans and the new side by side, keeping each run that is still the same.
class LayoutPlanner {
 public:
  LayoutPlanner(const Layout& old, const SplineSettings& settings,
                std::span<const Provenance> provenance, double half_width_m)
      : old_(old),
        spans_(settings),
        provenance_(provenance),
        change_{.next_id = old.next_id, .half_width_m = half_width_m, .turn = old.turn},
        piece_count_(old.pieces.size()) {}

  Layout::Change plan() {
    mark_suspects();
    if (provenance_.front().was == 0) change_.landmarks.push_back({0, 0});
    std::size_t first_unkept = 0;
    for (std::size_t span = 0; span < provenance_.size();) {
      const std::size_t count = kept_run(span);
      if (count == 0) {
        ++span;
        continue;
      }
      const auto was = static_cast<std::size_t>(provenance_[span].was);
      if (span != first_unkept || was != old_span_) rebuild(first_unkept, span, was);
      old_piece_ += old_.spans[was].pieces;
      old_span_ = was + count;
      first_unkept = span += count;
    }
    if (first_unkept != provenance_.size() || old_span_ != old_.spans.size()) {
      rebuild(first_unkept, provenance_.size(), old_.spans.size());
    }
    change_.length_m = old_.starts.back().line_m + gained_m_;
    if (change_.length_m > kMaxSplineLengthM) refuse_length(provenance_.size() - 1);
    if (piece_count_ == 0) refuse_shape(1, "is in the same place as all the others");
    check_doubling_back();
    return std::move(change_);
  }

 private:
  /// A span depends on its joints, they on the next two spans, and those on the points beyond.
  void mark_suspects() {
    constexpr int kReach = 6;
    const std::size_t count = provenance_.size();
    suspect_.resize(count);
    const auto suspect_around = [&](std::size_t middle, int reach) {
      suspect_[middle] = 1;
      for (const bool onward : {true, false}) {
        std::size_t span = middle;
        for (int left = reach; left > 0;) {
          span = onward ? spans_.next(span) : spans_.previous(span);
          if (provenance_[span].touched) break;
          suspect_[span] = 1;
          if (!spans_.is_void(span)) --left;
        }
      }
    };
    for (std::size_t span = 0; span < count; ++span) {
      if (provenance_[span].touched) {
        suspect_around(span, kReach);
      } else if (width_matters_to(provenance_[span].was)) {
        suspect_around(span, 1);
      }
    }
  }

  [[nodiscard]] bool width_matters_to(std::size_t was) const {
    return change_.half_width_m != old_.half_width_m && old_.spans[was].fingerprint != 0 &&
           old_.spans[was].room_m < change_.half_width_m;
  }

  [[nodiscard]] bool is_same(std::size_t span, std::size_t was) const {
    if (span >= provenance_.size() || std::cmp_not_equal(provenance_[span].was, was)) return false;
    if (suspect_[span] == 0) return true;
    const BuiltSpan& built = old_.spans[was];
    if (spans_.is_void(span)) return built.fingerprint == 0;
    if (width_matters_to(was)) return false;
    return SpanLine(spans_, span, change_.half_width_m).fingerprint() == built.fingerprint;
  }

  /// The number of spans in the old run that begins here, if it can be kept. Else 0.
  [[nodiscard]] std::size_t kept_run(std::size_t span) const {
    if (provenance_[span].was == Provenance::kNew) return 0;
    const auto was = static_cast<std::size_t>(provenance_[span].was);
    if (old_.spans[was].pieces == 0) return 0;
    std::size_t count = 0;
    do {
      if (!is_same(span + count, was + count)) return 0;
      ++count;
    } while (was + count < old_.spans.size() && old_.spans[was + count].pieces == 0);
    return count;
  }

  /// New spans, in place of the old ones from `old_span_` up to `old_end`.
  void rebuild(std::size_t first, std::size_t end, std::size_t old_end) {
    SpliceOf<BuiltSpan> spans{old_span_, old_end - old_span_};
    SpliceOf<Piece> pieces{old_piece_};
    for (std::size_t was = old_span_; was < old_end; ++was) pieces.count += old_.spans[was].pieces;
    piece_count_ -= pieces.count;

    double at_m = old_.starts[old_span_].line_m + gained_m_;
    const auto mark = [&](std::size_t was) {
      change_.landmarks.push_back({old_.starts[was].line_m, at_m});
    };
    Packer packer(change_.next_id);
    for (std::size_t span = first; span < end; ++span) {
      if (provenance_[span].was != Provenance::kNew) {
        mark(provenance_[span].was);
      } else if (span == first && first > 0) {
        mark(old_span_);
      }
      spans.items.push_back(spans_.is_void(span) ? BuiltSpan{} : build(span, packer));
      at_m += spans.items.back().line_m;
    }
    if (end < provenance_.size()) mark(old_end);
    gained_m_ = at_m - old_.starts[old_end].line_m;

    pieces.items = packer.finish();
    for (const Piece& piece : pieces.items) change_.turn += turn_of(piece);
    for (; old_piece_ < pieces.first + pieces.count; ++old_piece_)
      change_.turn -= turn_of(old_.pieces[old_piece_]);
    change_.spans.push_back(std::move(spans));
    if (pieces.count > 0 || !pieces.items.empty()) change_.pieces.push_back(std::move(pieces));
  }

  BuiltSpan build(std::size_t span, Packer& packer) {
    const double curve_m = spans_.curve(span).length_m();
    built_m_ += curve_m;
    if (built_m_ > kMaxSplineLengthM) refuse_length(spans_.next(span));
    const SpanLine line(spans_, span, change_.half_width_m);
    const FittedSpan fitted = fit_span(line);
    const bool rounded = line.start.arc || line.end.arc;
    // With some to spare, since it would be fitted more finely before it was refused.
    const double room_m =
        rounded ? 0 : std::min({fitted.tightest_m, line.start.radius_m, line.end.radius_m}) / 1.5;
    const BuiltSpan built{line.fingerprint(), fitted.length_m, curve_m,
                          static_cast<float>(std::min(room_m, 1e9)), packer.add(fitted)};
    piece_count_ += built.pieces;
    if (piece_count_ > kMostPieces) refuse_length(spans_.next(span));
    return built;
  }

  void check_doubling_back() const {
    const double width_m = 2 * change_.half_width_m;
    const bool widened = change_.half_width_m > old_.half_width_m;
    std::vector<const Piece*> pieces;
    std::vector<Extent> extents;
    Range heights_m{std::numeric_limits<double>::infinity(),
                    -std::numeric_limits<double>::infinity()};
    for (const SpliceOf<Piece>& splice : change_.pieces) {
      for (const Piece& piece : splice.items) {
        // A few boxes, so that the two ends of a long road do not take in all between.
        if (&piece == splice.items.data() && extents.size() < 4) extents.push_back(piece.extent);
        extents.back() = extents.back().with(piece.extent);
        heights_m = {std::min(heights_m.min, piece.heights_m.min),
                     std::max(heights_m.max, piece.heights_m.max)};
        pieces.push_back(&piece);
      }
    }
    const std::size_t fresh = pieces.size();
    if (fresh == 0 && !widened) return;
    std::size_t index = 0;
    const auto add_kept = [&](std::size_t end) {
      for (; index < end; ++index) {
        const Piece& piece = old_.pieces[index];
        const auto is_near = [&](const Extent& extent) {
          return extent.is_within(width_m, piece.extent) &&
                 share_a_level(heights_m, piece.heights_m);
        };
        if (widened || std::ranges::any_of(extents, is_near)) pieces.push_back(&piece);
      }
    };
    for (const SpliceOf<Piece>& splice : change_.pieces) {
      add_kept(splice.first);
      index += splice.count;
    }
    add_kept(old_.pieces.size());

    const auto found = find_doubling_back(pieces, widened ? pieces.size() : fresh, width_m,
                                          old_.pieces.empty() ? Rigour::kWholeRoad : Rigour::kEdit);
    if (!found) return;
    const auto [one, other] =
        std::minmax({spans_.nearest_point(found->here), spans_.nearest_point(found->there)});
    refuse_shape(other,
                 doubles_back(change_.half_width_m) +
                     (one == other ? "" : ": it runs back along the road by " + point_key(one)));
  }

  const Layout& old_;
  Spans spans_;
  std::span<const Provenance> provenance_;
  std::vector<std::uint8_t> suspect_;
  Layout::Change change_;
  // How far the walk has come.
  std::size_t old_span_ = 0;
  std::size_t old_piece_ = 0;
  std::size_t piece_count_;
  double gained_m_ = 0;
  double built_m_ = 0;
};

}  // namespace

Layout::Change Layout::plan(const SplineSettings& settings, std::span<const Provenance> provenance,
                            double new_half_width_m) const {
  return LayoutPlanner(*this, settings, provenance, new_half_width_m).plan();
}

void Layout::apply(const Change& change) {
  const auto same = [](const auto& item) { return item; };
  splice_into(spans, change.spans, same);
  splice_into(pieces, change.pieces, same);
  next_id = change.next_id;
  half_width_m = change.half_width_m;
  turn = change.turn;
  starts.resize(spans.size() + 1);
  const std::size_t first = change.spans.empty() ? spans.size() : change.spans.front().first;
  Start start = starts[first];
  for (std::size_t span = first; span < spans.size(); ++span) {
    starts[span + 1] =
        start = {start.line_m + spans[span].line_m, start.curve_m + spans[span].curve_m};
  }
}

}  // namespace everroad
