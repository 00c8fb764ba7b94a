#pragma once

#include <cstdint>

namespace everroad {

enum class OvertakeStage : std::uint8_t { kStarted, kCompleted, kAborted };

}  // namespace everroad
