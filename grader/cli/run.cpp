#include "cli/console.h"
#include "grading/run_program.h"
#include "report/profile.h"

namespace warpwise::cli {

int run(const Arguments& arguments) {
    const Style style = style_for(stderr);
    ProgramRequest request{.files = arguments.names,
                           .arguments = arguments.program_arguments,
                           .allowed = arguments.allowed,
                           .backend = arguments.backend,
                           .counts = arguments.profile || !arguments.report.empty(),
                           .debug = arguments.debug};
    for (const std::string& folder : arguments.include_folders) request.flags.push_back("-I" + folder);
    for (const std::string& macro : arguments.macros) request.flags.push_back("-D" + macro);
    request.on_step = show_step;
    request.on_progress = [&](const std::string& where) {
        print(style.dim("warpwise: still running " + where + ". The emulator is slow: try a smaller size.") + "\n",
              stderr);
    };
    const ProgramReport report = run_program(request);

    std::string out;
    if (arguments.profile) out += render_profile(report.profile, style);
    for (const Diagnostic& diagnostic : report.diagnostics) out += "\n" + render(diagnostic, style);
    for (const Diagnostic& warning : report.warnings) out += "\n" + render(warning, style, true);
    for (const std::string& note : report.notes) out += "\n" + style.paragraph(note, 0);
    print(out, stderr);

    if (!arguments.report.empty()) {
        Json document = {{"exit_code", report.exit_code},
                         {"backend", report.backend},
                         {"diagnostics", report.diagnostics},
                         {"warnings", report.warnings},
                         {"notes", report.notes}};
        document.update(report.profile);
        write_file(arguments.report, json_document(document));
    }
    if (!report.diagnostics.empty() && report.diagnostics.front().kind == "unsupported") return exit_trouble;
    return report.exit_code != 0 ? report.exit_code : report.diagnostics.empty() ? exit_passed : exit_failed;
}

}  // namespace warpwise::cli
