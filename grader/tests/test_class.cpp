#include "tests/test_class.h"

#include "course/assignment.h"

namespace warpwise::test {

std::string program_printing(const std::string& text) {
    return "#include <cstdio>\nint main() { std::printf(\"" + text + "\"); }\n";
}

std::string TestClass::grade(const std::string& words, int code, const std::string& before) const {
    const Outcome outcome = shell(before + " warpwise grade --out " + out + " --allow-unsandboxed " + words + " 2>&1");
    REQUIRE_MESSAGE(outcome.code == code, outcome.output);
    return outcome.output;
}

std::string TestClass::scores() const {
    const Json results = Json::parse(written("results.json"));
    std::string text;
    for (const Json& each : results["students"]) {
        const bool is_absent = !each.value("handed_in", true) && each["adjustments"].empty();
        text += each.value("id", "") + "=" +
                (each["excused"] == true ? "excused"
                 : each["held"] == true  ? "held"
                 : is_absent             ? "absent"
                                         : marks_text(each["score"])) +
                " ";
    }
    return text;
}

std::string TestClass::returned() const { return shell("cmake -E tar tf " + out + "/feedback.zip").output; }

}  // namespace warpwise::test
