#include <algorithm>

#include "cli/console.h"
#include "report/markdown.h"
#include "support/error.h"
#include "support/text.h"

namespace warpwise::cli {

int explain(const Arguments& arguments) {
    const fs::path folder = Course(arguments.course).root() / "appendices" / "diagnostics";
    const Style style = style_for(stdout);
    std::vector<std::string> kinds;
    for (const fs::path& page : entries_of(folder)) {
        if (page.extension() == ".md" && page.stem() != "index") kinds.push_back(page.stem().string());
    }
    if (kinds.empty()) throw Error("this copy of the course has no pages in " + display_path(folder));

    if (arguments.names.empty()) {
        print(join(kinds, "\n") + "\n");
        return exit_passed;
    }

    const std::string& kind = arguments.names.front();
    if (std::find(kinds.begin(), kinds.end(), kind) == kinds.end()) {
        const std::optional<std::string> meant = closest(kind, kinds);
        throw Error("there is no kind of mistake called \"" + kind + "\". " +
                    (meant ? "Did you mean " + *meant + "?" : "`warpwise explain` lists them."));
    }
    print(render_markdown(read_file(folder / (kind + ".md")), style, folder));
    return exit_passed;
}

}  // namespace warpwise::cli
