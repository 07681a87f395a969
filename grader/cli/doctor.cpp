#include "cli/console.h"
#include "grading/survey.h"

namespace warpwise::cli {

int doctor(const Arguments& arguments) {
    const Survey survey = survey_machine(show_step);
    print(arguments.json ? json_document(survey_json(survey)) : render_survey(survey, style_for(stdout)));
    return survey.sanitizer_fault.empty() && survey.emulator_fault.empty() ? exit_passed : exit_error;
}

}  // namespace warpwise::cli
