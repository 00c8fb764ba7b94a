#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/spline/edits.hpp"

namespace everroad {

/// Where a point has come from, in a batch of edits.
struct Provenance {
  static constexpr int kNew = -1;

  int was = kNew;       ///< Its index before them.
  bool touched = true;  ///< It has changed, or has another neighbour.
};

/// Edits settings in place, since a copy of many points would cost more than the edit. Unless it
/// is told to keep them, it takes the edits back when it goes.
class Draft {
 public:
  explicit Draft(SplineSettings& settings);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  /// Throws InvalidInput, beginning with `parent`.
  void apply(const std::string& parent, const SplineEdit& edit);
  void keep() { undo_.clear(); }
  /// By point.
  [[nodiscard]] const std::vector<Provenance>& provenance() const { return provenance_; }

 private:
  void apply(const std::string& key, const AddPoint& edit);
  void apply(const std::string& key, const MovePoint& edit);
  void apply(const std::string& key, const RemovePoint& edit);
  void apply(const std::string& key, const SetPoint& edit);
  void apply(const std::string& key, const SetHandle& edit);
  void apply(const std::string& key, const SetSpan& edit);
  void apply(const std::string& key, const SetRoad& edit);
  void check_index(const std::string& key, int index, std::size_t count) const;
  /// The point, about to be changed.
  SplinePoint& change(const std::string& key, int index);
  void place(const std::string& key, SplinePoint& point, const Xyz& position_m) const;
  [[nodiscard]] glm::dvec3 to_local(const Xyz& position_m) const;
  [[nodiscard]] std::optional<Xyz> to_handle(const SplinePoint& point,
                                             const std::optional<Xyz>& position_m) const;
  template <typename T, typename Given>
  void set(T& setting, const std::optional<Given>& given);

  SplineSettings& settings_;
  std::vector<Provenance> provenance_;
  std::vector<std::function<void()>> undo_;
};

}  // namespace everroad
