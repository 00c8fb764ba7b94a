#include "server/cli/export.hpp"

#include <algorithm>
#include <cctype>
#include <functional>
#include <string>

#include <fmt/core.h>

#include "proto/codec/scenario.hpp"
#include "proto/codec/scenario_file.hpp"
#include "proto/console/file_set.hpp"
#include "server/cli/same_file.hpp"
#include "server/export/road/glb.hpp"
#include "server/export/road/obj.hpp"
#include "server/export/road/svg.hpp"
#include "server/export/road/xodr.hpp"
#include "sim/math/invalid_input.hpp"

namespace everroad::cli {
namespace {

enum class Format : std::uint8_t { kGlb, kObj, kSvg, kXodr };

Format format_of(const std::filesystem::path& file) {
  std::string ending = file.extension().string();
  for (char& letter : ending) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  if (ending == ".glb") return Format::kGlb;
  if (ending == ".obj") return Format::kObj;
  if (ending == ".svg") return Format::kSvg;
  if (ending == ".xodr") return Format::kXodr;
  throw std::invalid_argument(fmt::format(
      "cannot write to \"{}\": its name must end in .glb, .obj, .svg or .xodr", file.string()));
}

bool is_mesh(Format format) {
  return format == Format::kGlb || format == Format::kObj;
}

void check_options(const ExportOptions& options, Format format) {
  if ((options.texture || options.nearest) && !is_mesh(format)) {
    throw std::invalid_argument("--texture and --nearest are for .glb and .obj files");
  }
  if (options.for_sumo && format != Format::kXodr) {
    throw std::invalid_argument("--for-sumo is for .xodr files");
  }
}

std::optional<Range> stretch_of(const ExportOptions& options, const Scenario& scenario) {
  if (!options.from_m && !options.to_m) return {};
  if (scenario.has_finite_road()) {
    throw InvalidInput("--from and --to are for the highway: a ring or a spline is exported whole");
  }
  const double from_m = options.from_m.value_or(kDefaultSurveyM.min);
  const double to_m = options.to_m.value_or(from_m + kDefaultSurveyM.max - kDefaultSurveyM.min);
  return Range{from_m, to_m};
}

Survey survey_of(const ExportOptions& options, Format format) {
  try {
    Scenario scenario = codec::from_message(codec::read_scenario_file(options.scenario));
    if (options.seed) scenario.seed = options.seed;
    if (scenario.spline && !is_mesh(format)) {
      // Samples that no mesh is built from would take most of the time and memory.
      validate(scenario);
      scenario.spline->samples_per_span = static_cast<int>(kSamplesRange.min);
    }
    return survey(scenario, stretch_of(options, scenario));
  } catch (const InvalidInput& error) {
    throw InvalidInput(fmt::format("{}: {}", options.scenario.string(), error.what()));
  }
}

class Export {
 public:
  Export(const ExportOptions& options, Format format)
      : options_(options), format_(format), survey_(survey_of(options, format)) {}

  void write() {
    switch (format_) {
      case Format::kGlb:
        add(options_.output, [&](std::ostream& out) {
          output::write_glb(survey_, texture(), options_.nearest, out);
        });
        break;
      case Format::kObj: add_obj(texture()); break;
      case Format::kSvg:
        add(options_.output, [&](std::ostream& out) { output::write_svg(survey_, out); });
        break;
      case Format::kXodr:
        add(options_.output,
            [&](std::ostream& out) { output::write_xodr(survey_, options_.for_sumo, out); });
        break;
    }
    files_.commit();
  }

 private:
  [[nodiscard]] output::Texture texture() const {
    return options_.texture ? output::read_texture(*options_.texture)
                            : output::paint_texture(survey_);
  }

  void add(const std::filesystem::path& file, const std::function<void(std::ostream&)>& fill) {
    refuse_same_file(file, options_.scenario, "the scenario");
    if (options_.texture) refuse_same_file(file, *options_.texture, "the texture");
    files_.add(file, fill);
  }

  void add_obj(const output::Texture& image) {
    const output::ObjCompanions companions = output::companions_of(options_.output, image);
    add(options_.output, [&](std::ostream& out) { output::write_obj(survey_, companions, out); });
    add(companions.materials, [&](std::ostream& out) { output::write_mtl(companions, out); });
    // The user may have painted over the texture of an earlier export, where it lies.
    std::error_code no_such_file;
    if (options_.texture && equivalent(*options_.texture, companions.texture, no_such_file)) return;
    add(companions.texture, [&](std::ostream& out) { out << image.bytes; });
  }

  const ExportOptions& options_;
  Format format_;
  Survey survey_;
  console::FileSet files_;
};

}  // namespace

void export_road(const ExportOptions& options, std::ostream& warnings) {
  const Format format = format_of(options.output);
  check_options(options, format);
  Export(options, format).write();
  if (options.nearest && format == Format::kObj) {
    warnings << "everroad: an .obj file cannot ask for nearest filtering: set it on the texture "
                "where you import it, or export a .glb\n";
  }
}

}  // namespace everroad::cli
