#include "course/figures.h"

#include <algorithm>

#include "course/solution.h"
#include "report/json.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/text.h"

namespace warpwise {
namespace {

constexpr int figures_format = 1;

}  // namespace

ReferenceFigures read_figures(const Exercise& exercise) {
    const fs::path path = exercise.folder / figures_name;
    if (!fs::exists(path)) return {};

    try {
        const Json stored = Json::parse(read_file(path));
        if (stored.at("format").get<int>() > figures_format)
            throw Error(display_path(path) + " was written by a newer version of Warpwise");

        ReferenceFigures figures{stored.at("digest")};
        for (const Json& counts : stored.at("counts"))
            figures.counts.push_back({counts.at("check"), counts.at("input"), counts.at("totals")});
        for (const auto& [check, speed] : stored.at("speeds").items()) {
            figures.speeds[check] = {speed.at("share"), speed.at("device")};
            for (const auto& [card, estimate] : speed.at("estimates").items())
                figures.speeds[check].estimates[card] = {estimate.at("rate"), estimate.at("share")};
        }
        return figures;
    } catch (const Json::exception&) {
        throw Error(display_path(path) +
                    " is damaged. Restore it, or delete it to go without the reference's figures.");
    }
}

void write_figures(const Exercise& exercise, const ReferenceFigures& figures) {
    Json speeds = Json::object();
    for (const auto& [check, speed] : figures.speeds) {
        speeds[check] = {{"share", speed.share}, {"device", speed.device}, {"estimates", Json::object()}};
        for (const auto& [card, estimate] : speed.estimates)
            speeds[check]["estimates"][card] = {{"rate", estimate.rate}, {"share", estimate.share}};
    }

    Json counts = Json::array();
    for (const InputCounts& each : figures.counts)
        counts.push_back({{"check", each.check}, {"input", each.input}, {"totals", each.totals}});

    const Json stored = {
        {"format", figures_format}, {"digest", figures.digest}, {"counts", counts}, {"speeds", speeds}};
    write_file(exercise.folder / figures_name, stored.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

std::string digest_for_figures(const Exercise& exercise) {
    Hash digest;
    for (const auto& [name, text] : solution_files(exercise, Version::reference)) digest.add(text);
    for (const fs::path& folder : {exercise.folder, exercise.common_headers}) {
        for (const fs::path& path : entries_of(folder)) {
            const std::string name = path.filename().string();
            const bool is_part = name == checks_name || name == exercise.speed_file || is_header(path);
            if (is_part && std::ranges::count(exercise.files, name) == 0)
                digest.add(decode_text(read_file(path)).value_or(""));
        }
    }
    return digest.hex();
}

}  // namespace warpwise
