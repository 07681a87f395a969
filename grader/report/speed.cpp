#include "report/speed.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "support/files.h"
#include "support/text.h"

namespace warpwise {
namespace {

/// To so many significant figures, with commas between the thousands.
std::string to_figures(double exact, int figures) {
    const double number = std::stod(fmt::format("{:.{}g}", exact, figures));
    const int decimals = figures - 1 - static_cast<int>(std::floor(std::log10(std::max(number, 1e-9))));

    if (decimals > 0) return fmt::format("{:.{}f}", number, decimals);
    return with_commas(std::llround(number));
}

/// An estimate deserves no more.
std::string roughly(double number) { return to_figures(number, 2); }

/// As in "about 0.25 ms (0.22 to 0.29)".
std::string time_with_range(const Json& times) {
    constexpr double rounds_to_one = 0.995;
    const double seconds = times.at("seconds");
    const auto [scale, unit] = seconds >= rounds_to_one          ? std::pair{1.0, "s"}
                               : seconds >= rounds_to_one * 1e-3 ? std::pair{1e3, "ms"}
                                                                 : std::pair{1e6, "µs"};
    return fmt::format("about {} {} ({} to {})", roughly(seconds * scale), unit,
                       roughly(times.value("least_seconds", 0.0) * scale),
                       roughly(times.value("most_seconds", 0.0) * scale));
}

std::string as_sentence(std::string text) {
    if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text.ends_with('.') ? text : text + ".";
}

std::string what_is_next(const Standard& standard, int figures) {
    if (standard.medal == Medal::none || standard.next == Medal::none) return "";
    return " " +
           as_sentence(fmt::format("{} needs {}", name_of(standard.next), to_figures(standard.next_rate, figures)));
}

std::string verdict_in_words(const Estimate& estimate) {
    const std::string needed = roughly(estimate.threshold);
    switch (estimate.verdict()) {
        case EstimatedVerdict::too_slow:
            return "On that card it would be too slow: this check needs about " + needed + ".";
        case EstimatedVerdict::too_close: return "That is too close to call: this check needs about " + needed + ".";
        case EstimatedVerdict::fast_enough: break;
    }
    return "That would be fast enough: this check needs about " + needed + ".";
}

std::string render_estimate(const Estimate& estimate, const Style& style, size_t indent) {
    std::string text =
        fmt::format("Estimate for the {}: about {} {} ({} to {})", estimate.card_name, roughly(estimate.rate),
                    estimate.unit, roughly(estimate.low), roughly(estimate.high));
    text += estimate.reference > 0 ? ", where the reference's is " + roughly(estimate.reference) + ".\n" : ".\n";
    text += verdict_in_words(estimate);
    if (const Standard& standard = estimate.standard; standard.medal != Medal::none)
        text += fmt::format(" Estimated medal: {}.{}", name_of(standard.medal), what_is_next(standard, 2));

    text += estimate.divisor == 1
                ? "\nWhat holds it back: "
                : fmt::format(
                      "\nEach launch needs the results of the last, so this is extrapolated from smaller "
                      "problems. What holds it back at 1/{} of the size: ",
                      estimate.divisor);
    std::string out = style.paragraph(text + estimate.cause + ".", indent);
    if (trim(estimate.where.source).empty()) return out;

    constexpr size_t number_width = 5;
    return out + render_source(estimate.where.line, estimate.where.source, style, indent + number_width);
}

}  // namespace

std::string medal_words(Medal measured, Medal estimated) {
    if (measured != Medal::none) return std::string(name_of(measured));
    return estimated != Medal::none ? std::string(name_of(estimated)) + ", estimated" : "";
}

std::string render_speed(const Check& check, const Style& style, size_t indent) {
    std::string out;
    if (const Standard& standard = check.standard; standard.medal != Medal::none)
        out += style.paragraph(fmt::format("Medal: {}.{}", name_of(standard.medal), what_is_next(standard, 3)), indent);
    if (check.estimate) out += render_estimate(*check.estimate, style, indent);
    if (!check.no_estimate.empty())
        out += style.paragraph(as_sentence("there is no estimate: " + check.no_estimate), indent);
    return out;
}

std::string speed_in_brief(const Result& result) {
    if (const Medal medal = measured_medal(result); medal != Medal::none)
        return fmt::format("; {} medal", name_of(medal));
    if (result.status != Status::passed || result.unmeasured_points == 0) return "";

    const std::string unmeasured = "; speed not measured here";
    if (is_estimated_too_slow(result)) return unmeasured + ", and estimated to be too slow";
    const Medal medal = estimated_medal(result);
    return medal == Medal::none ? unmeasured : fmt::format("{}, and estimated at {}", unmeasured, name_of(medal));
}

std::string render_program_estimate(const Json& estimate, const Style& style) {
    constexpr size_t most_parts = 12;
    std::string out = "\n" + style.bold("Estimate for the " + printable(estimate.value("card_name", ""))) + "\n";

    // The longest are shown, in the program's order.
    std::vector<double> times;
    for (const Json& part : estimate.at("parts")) times.push_back(part.at("seconds"));
    std::ranges::sort(times, std::greater{});
    const double least_shown = times.size() > most_parts ? times[most_parts - 1] : 0;

    size_t shown = 0;
    for (const Json& part : estimate.at("parts")) {
        if (part.at("seconds") < least_shown || shown == most_parts) continue;
        ++shown;

        const Json& call = part.at("call");
        const bool is_allocation = part.at("limit") == "allocation";
        out += fmt::format("  {} at {}:{}{}: {}\n", printable(part.value("name", "")),
                           printable(fs::path(call.value("file", "")).filename().string()), call.value("line", 0),
                           part.at("count") == 1 || is_allocation
                               ? ""
                               : ", " + with_commas(part.at("count").get<uint64_t>()) + " times",
                           time_with_range(part));
        if (part.contains("floors") || contains(part.value("cause", ""), "pinned"))
            out += style.paragraph(as_sentence(part.value("cause", "")), 6);
    }
    if (shown < times.size())
        out += fmt::format("  ... and {} shorter ones, which --report FILE lists.\n", times.size() - shown);

    if (estimate.contains("no_estimate"))
        return out +
               style.paragraph("There is no estimate of the whole: " + estimate.value("no_estimate", "") + ".", 2);
    if (times.empty()) return out + "  The program gives the GPU no work.\n";
    return out +
           style.paragraph("In all: " + time_with_range(estimate) +
                               ", besides the host's own code. Nothing here was "
                               "measured: the times of the program's own CUDA events are estimates too, and any other "
                               "clock times the emulator.",
                           2);
}

}  // namespace warpwise
