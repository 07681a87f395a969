#include "classroom/archives.h"
#include "classroom/gradescope.h"
#include "cli/console.h"
#include "course/manifest.h"
#include "support/error.h"

namespace warpwise::cli {

int export_bundle(const Arguments& arguments) {
    const Course course(arguments.course);
    const Assignment assignment = assignment_named(arguments, course);
    if (!arguments.out.ends_with(".zip")) throw Error("--out must name a .zip file");
    if (assignment.backend == "gpu" || assignment.speed == SpeedRule::required)
        throw Error(
            "Gradescope has no GPU, and too little processor to time on, so the assignment can neither name the gpu "
            "backend nor require speed");

    // Gradescope has its own ways to charge for lateness, and to take a person's marks.
    const std::string rules =
        arguments.assignment.empty()
            ? ""
            : Manifest::text_without(arguments.assignment, {"parts", "due", "late_penalty", "grace_minutes",
                                                            "most_days_late", "late_days", "earlier", "extensions"});

    write_zip(arguments.out, gradescope_bundle(course, assignment, rules, arguments.seed.value_or(private_seed())));
    print("Wrote " + arguments.out + ". It holds the hidden checks and the seed, so give it to Gradescope alone.\n");
    if (assignment.late || !assignment.parts.empty())
        print("It grades the exercises alone: set up lateness, and the parts that a person marks, in Gradescope.\n");
    return exit_passed;
}

}  // namespace warpwise::cli
