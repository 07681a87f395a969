#include "course/card.h"

#include <fmt/core.h>

#include <algorithm>

#include "child/card.h"
#include "course/manifest.h"
#include "process/machine.h"
#include "support/error.h"
#include "support/text.h"

namespace warpwise {

std::vector<std::string> shipped_cards() {
    std::vector<std::string> ids;
    for (const fs::path& file : entries_of(runtime_folder() / "cards")) ids.push_back(file.stem().string());
    return ids;
}

CardFile read_card(const std::string& name) {
    const bool is_shipped = std::ranges::count(shipped_cards(), name) > 0;
    const fs::path file = is_shipped ? runtime_folder() / "cards" / (name + ".toml") : fs::path(name);
    if (!is_shipped && !fs::is_regular_file(file)) {
        throw Error("there is no card called " + name + ". Name one of " + join(shipped_cards(), ", ") +
                    ", or a file that `warpwise calibrate` wrote.");
    }

    constexpr double largest_figure = 1e13;
    const Manifest manifest(file, {"name", "figures"});
    const std::map<std::string, double> figures = manifest.named_numbers("figures", largest_figure);
    CardFile card{.id = is_shipped ? name : file.filename().string(), .name = manifest.text("name")};
    Card().for_each_figure([&](const std::string& figure, double /*unused*/) {
        if (!figures.contains(figure)) manifest.reject("figures", "lacks `" + figure + "`");
        card.figures += fmt::format("{} ", figures.at(figure));
    });
    return card;
}

}  // namespace warpwise
