// Estimates, as a user asks for them. How near they come to a real card is benchmarks/estimates' business.

#include "course/card.h"
#include "harness/extrapolation.h"
#include "harness/race_rule.h"
#include "process/machine.h"
#include "tests/pseudo_terminal.h"
#include "tests/test_class.h"

using namespace warpwise;
using namespace warpwise::test;

namespace {

const fs::path estimated_folder = source_root / "grader/tests/estimated";

/// On a large input it goes over the arrays dozens of times, which no check on the emulator sees.
const std::string slow_saxpy = R"(#include "saxpy.h"
__global__ void kernel(int n, float a, const float* x, float* y) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) y[i] = a * x[i] + y[i];
}
void saxpy(int n, float a, const float* x, float* y) {
    if (n > 0) kernel<<<(n + 1023) / 1024, 1024>>>(n, a, x, y);
    for (int again = 0; again < n / 1'000'000; ++again) kernel<<<(n + 1023) / 1024, 1024>>>(n, 0, x, y);
}
)";

Json estimated_check(const TestCourse& course, const std::string& answer, const std::vector<std::string>& more = {}) {
    write_file(course.file("saxpy"), answer);
    std::vector<std::string> arguments{"check", "saxpy", "--estimate", "--json", "--backend", "emulator"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    const Outcome outcome = test::warpwise(arguments, course.root(), with_nvcc());
    const Json document = Json::parse(outcome.output, nullptr, false);
    REQUIRE_MESSAGE(document.is_object(), outcome.output);
    return document["exercises"][0];
}

/// Adds one of the real course's exercises, and returns a file of its solution's folder.
std::string add_exercise(const TestCourse& course, const std::string& id, const std::string& answer) {
    const fs::path chapter = course.folder(id).parent_path();
    const fs::path real_chapter = source_root / "exercises" / chapter.filename();
    fs::create_directories(chapter);
    for (const std::string& folder : {id, std::string("common")})
        fs::copy(real_chapter / folder, chapter / folder,
                 fs::copy_options::recursive | fs::copy_options::skip_existing);
    return read_file(source_root / "solutions" / chapter.filename() / id / answer);
}

Json estimate_of(const TestCourse& course, const std::string& id, const std::string& answer) {
    const std::string text = add_exercise(course, id, answer);
    write_file(course.file(id), text);

    const Outcome outcome =
        test::warpwise({"check", id, "--estimate", "--json", "--backend", "emulator"}, course.root(), with_nvcc());
    const Json check = Json::parse(outcome.output)["exercises"][0]["checks"].back();
    REQUIRE_MESSAGE(check.contains("estimate"), check.dump());
    return check["estimate"];
}

std::vector<Json> launches_of(const Json& estimate, const std::string& name) {
    std::vector<Json> parts;
    for (const Json& part : estimate.at("parts")) {
        if (part["name"] == name) parts.push_back(part);
    }
    return parts;
}

}  // namespace

TEST_CASE("an estimate names each launch's limit at its line, and repeats exactly") {
    if (!has_nvcc()) return;
    const RunResult run = run_files({"limits.cu", "--estimate"}, estimated_folder, with_nvcc());
    REQUIRE_MESSAGE(run.report.contains("estimate"), run.outcome.output);
    const Json& estimate = run.report["estimate"];
    CHECK_MESSAGE(!estimate.contains("no_estimate"), run.outcome.output);
    CHECK_CONTAINS(run.outcome.output, "Estimate for the NVIDIA H200");
    CHECK_CONTAINS(run.outcome.output, "results may be wrong");

    const std::string source = read_file(estimated_folder / "limits.cu");
    int number = 0;
    int marked = 0;
    for (const std::string_view line : lines_of(source)) {
        ++number;
        const std::string kernel(between(line, ";  // ", ": "));
        if (kernel.empty()) continue;
        ++marked;
        const Json part = launches_of(estimate, kernel).at(0);
        CHECK_MESSAGE(part["limit"] == std::string(between(line, kernel + ": ", "\n")), part.dump());
        CHECK_MESSAGE(part["line"] == number, part.dump());
        CHECK((part["least_seconds"] < part["seconds"] && part["seconds"] < part["most_seconds"]));
    }
    CHECK(marked == 6);

    // Skipped turns of a loop are made up for, and a copy moves each of its bytes in and out once.
    const std::vector<Json> loops = launches_of(estimate, "one_block");
    CHECK(loops.at(0).value("seconds", 0.0) / loops.at(1).value("seconds", 0.0) == doctest::Approx(10).epsilon(0.02));
    const double bandwidth = std::stod(
        std::string(between(read_file(runtime_folder() / "cards/h200.toml"), "\nmemory_bytes_per_ns = ", "\n")));
    const double floor = launches_of(estimate, "wide_copy").at(0)["floors"]["memory-bandwidth"];
    CHECK(floor * 1e9 * bandwidth / (2 << 28) == doctest::Approx(1).epsilon(0.01));
    CHECK(launches_of(estimate, "waits_for_grid").size() == 1);

    CHECK(run_files({"limits.cu", "--estimate"}, estimated_folder, with_nvcc()).report["estimate"] == estimate);
}

TEST_CASE("an estimate overlaps streams, keeps a small program's results, and gives up on stale data") {
    if (!has_nvcc()) return;
    const RunResult run = run_files({"streams.cu", "--estimate"}, estimated_folder, with_nvcc());
    const std::vector<std::string_view> lines = lines_of(run.outcome.output);
    REQUIRE_MESSAGE(run.outcome.succeeded(), run.outcome.output);
    CHECK(std::stod(std::string(lines.at(1))) < 0.8 * std::stod(std::string(lines.at(0))));
    CHECK(std::stod(std::string(lines.at(1))) >= 0.5 * std::stod(std::string(lines.at(0))));
    CHECK(lines.at(2) == "100000");
    CHECK(run.report["notes"].empty());
    CHECK(launches_of(run.report["estimate"], "count").at(0)["limit"] == "launches");

    const RunResult steered = run_files({"streams.cu", "--estimate", "--", "more"}, estimated_folder, with_nvcc());
    CHECK_CONTAINS(steered.report["estimate"].value("no_estimate", ""), "`follow`, launched at line");
    CHECK_FALSE(steered.report["estimate"].contains("seconds"));
    CHECK(steered.report["diagnostics"].empty());
    CHECK_CONTAINS(steered.outcome.output, "why it stopped early");
}

TEST_CASE(
    "host threads overlap under an estimate, however they wait for each other, and in the same order every time") {
    if (!has_nvcc()) return;
    const auto estimate = [] {
        return run_files({"host_threads.cu", "--estimate", "-fopenmp"}, estimated_folder, with_nvcc());
    };
    const auto ways_in = [](const RunResult& run) {
        std::map<std::string, std::pair<double, std::string>> ways;
        for (const std::string_view line : lines_of(run.outcome.output)) {
            const std::vector<std::string_view> words = split(line, ' ');
            if (words.size() == 3)
                ways[std::string(words[0])] = {std::atof(std::string(words[1]).c_str()), std::string(words[2])};
        }
        return ways;
    };

    const RunResult first = estimate();
    REQUIRE_MESSAGE(first.outcome.succeeded(), first.outcome.output);
    const auto ways = ways_in(first);
    REQUIRE(ways.size() == 14);
    const double alone = ways.at("one-thread").first;
    for (const auto& [name, way] : ways) {
        const bool is_serial = name == "one-thread" || name == "one-lock";
        CHECK_MESSAGE(way.first / alone == doctest::Approx(is_serial ? 1 : 0.7).epsilon(0.05), name);
        CHECK_MESSAGE(way.second.size() == 12, name);
    }

    for (int again = 0; again < 3; ++again) {
        const RunResult run = estimate();
        CHECK(ways_in(run) == ways);
        CHECK(run.report["estimate"] == first.report["estimate"]);
    }
}

TEST_CASE("CUB's scan, whose blocks wait for each other, runs under an estimate and gets a wide range") {
    if (!has_nvcc()) return;
    const RunResult run = run_files({"scan.cu", "--estimate"}, estimated_folder, with_nvcc());
    REQUIRE_MESSAGE(run.outcome.succeeded(), run.outcome.output);
    CHECK(run.outcome.output.starts_with("1048576\n"));
    const Json scan = launches_of(run.report["estimate"], "cub::DeviceScanKernel").at(0);
    CHECK(scan.value("most_seconds", 0.0) > 3 * scan.value("seconds", 0.0));
    CHECK_CONTAINS(scan.value("cause", ""), "blocks wait for each other");
}

TEST_CASE("an exercise's estimate changes no status and no points, and says when a pass would be too slow") {
    if (!has_nvcc()) return;
    const TestCourse course;
    const Json fast = estimated_check(course, course.reference("saxpy"));
    const Json& check = fast["checks"].back();
    CHECK(check["status"] == "skipped");
    CHECK_FALSE(check.contains("medal"));
    CHECK(check["estimate"]["verdict"] == "fast-enough");
    CHECK(check["estimate"]["medal"] == "gold");
    CHECK(check["estimate"]["unit"] == "GB/s");
    CHECK_MESSAGE(check["estimate"].value("rate", 0.0) ==
                      doctest::Approx(check["estimate"].value("reference", 0.0)).epsilon(0.05),
                  "run `warpwise figures` again");
    CHECK_CONTAINS(course.command({"list"}).output, "(gold, estimated)");

    const Json older =
        estimated_check(course, course.reference("saxpy"), {"--card", "h100"})["checks"].back()["estimate"];
    CHECK(older["card"] == "h100");
    CHECK(older["high"] < check["estimate"]["rate"]);

    const Json slow = estimated_check(course, slow_saxpy);
    CHECK(slow["status"] == "passed");
    CHECK(slow["score"] == fast["score"]);
    CHECK(slow["checks"].back()["estimate"]["verdict"] == "too-slow");
    CHECK_FALSE(slow["checks"].back()["estimate"].contains("medal"));
    const std::string said =
        test::warpwise({"check", "saxpy", "--estimate", "--backend", "emulator"}, course.root(), with_nvcc()).output;
    CHECK_CONTAINS(said, "it would be too slow");
    CHECK_CONTAINS(said, "and estimated to be too slow.");
    CHECK_CONTAINS(course.command({"list"}).output, "(gold, estimated)");

    // A correct answer has one though it fails on technique, and a wrong one has none.
    const Json serial = estimated_check(course, replace_all(slow_saxpy, "(n + 1023) / 1024, 1024", "1, 1"));
    CHECK(serial["status"] == "failed");
    CHECK(serial["checks"].back()["estimate"]["limit"] == "too-few-blocks");
    const Json wrong = estimated_check(course, replace_all(slow_saxpy, "a * x[i]", "x[i]"));
    CHECK_FALSE(wrong["checks"].back().contains("estimate"));
}

TEST_CASE("an answer that would keep an estimate busy is cut off, and told why") {
    if (!has_nvcc()) return;
    const TestCourse course;
    const auto at_full_size = [&](const std::string& code) {
        const std::string start = "#include <unistd.h>\n" + slow_saxpy.substr(0, slow_saxpy.find("for (int again"));
        const Json result = estimated_check(course, start + "if (n == 1 << 26) " + code + "\n}\n");
        CHECK(result["status"] == "passed");
        return result["checks"].back();
    };

    const Json on_host = at_full_size("for (volatile int turn = 1; turn != 0;) continue;");
    CHECK_CONTAINS(on_host.value("no_estimate", ""), "its code on the host was still running");

    const Json endless = at_full_size("while (true) kernel<<<1, 1>>>(0, a, x, y);");
    CHECK_CONTAINS(endless.value("no_estimate", ""), "too many calls to be followed to its end");
    CHECK_CONTAINS(endless.value("no_estimate", ""), "`kernel`, at line 8");

    const Json waits = at_full_size("while (true) cudaDeviceSynchronize();");
    CHECK_CONTAINS(waits.value("no_estimate", ""), "too many calls to be followed to its end");

    const Json sleeps = at_full_size("sleep(3600);");
    REQUIRE_MESSAGE(sleeps.contains("estimate"), sleeps.dump());
    CHECK(sleeps["estimate"].value("seconds", 0.0) == doctest::Approx(3600));
    CHECK_CONTAINS(sleeps["estimate"].value("cause", ""), "the host sleeps at line 8");

    // There is time to run this one once, but not twice.
    const Json many = at_full_size("for (int again = 0; again < 250'000; ++again) kernel<<<1, 1>>>(0, a, x, y);");
    REQUIRE_MESSAGE(many.contains("estimate"), many.dump());
    CHECK(many["estimate"]["verdict"] == "too-slow");
    CHECK(many["estimate"]["limit"] == "launches");
    CHECK(many["estimate"].value("high", 0.0) > 1.5 * many["estimate"].value("low", 0.0));
}

TEST_CASE("extrapolation keeps a fixed cost, and lets the rest grow as the work does") {
    using harness::extrapolate;
    using harness::growth_of;
    const auto linear = [](double n) { return 7 + 3 * n; };
    CHECK(extrapolate(linear(1), linear(4), growth_of(linear(1), linear(4)), 64) == linear(256));
    const auto quadratic = [](double n) { return 7 + 3 * n * n; };
    CHECK(extrapolate(quadratic(1), quadratic(4), growth_of(1, 16), 16) == quadratic(64));
    CHECK(extrapolate(5, 4, growth_of(0, 0), 16) == 4);
}

TEST_CASE("an estimate gives no verdict that depends on which side of the threshold's jump the baseline lies") {
    using harness::estimated_threshold;
    const auto on_card = [](double baseline) { return harness::rule_on({1}, baseline, 2800, 0.25, 2).threshold; };
    constexpr harness::RateRange above{400, 560, 800};
    constexpr harness::RateRange below{300, 450, 650};

    // The jump is at a baseline of 500.
    CHECK(estimated_threshold({450, 700, 1000}, above, 2800, 0.25) == doctest::Approx(on_card(499.999)));
    CHECK(estimated_threshold({200, 300, 450}, below, 2800, 0.25) == doctest::Approx(on_card(500.001)));
    CHECK(estimated_threshold({900, 1400, 2000}, above, 2800, 0.25) == on_card(560));
    CHECK(estimated_threshold({450, 700, 1000}, {510, 560, 800}, 2800, 0.25) == on_card(560));
}

TEST_CASE("an answer that cannot be sampled is extrapolated to full size, and one that can is not") {
    if (!has_nvcc()) return;
    const TestCourse course;
    const Json sampled = estimate_of(course, "compact", "compact.cu");
    CHECK_FALSE(sampled.contains("extrapolated_from"));

    const Json steered = estimate_of(course, "compact", "alternatives/count_scan_scatter.cu");
    CHECK(steered["extrapolated_from"] == 1.0 / 16);
    CHECK(steered["threshold"] == sampled["threshold"]);

    // It reads everything twice, so it has two thirds more to move.
    CHECK(steered.value("seconds", 0.0) > 1.5 * sampled.value("seconds", 0.0));
    CHECK(steered["verdict"] == "fast-enough");
}

TEST_CASE("the estimate of a search, whose order depends on its atomics, repeats exactly") {
    if (!has_nvcc()) return;
    const TestCourse course;
    const auto search = [&] { return estimate_of(course, "bfs-frontier", "alternatives/one_long_queue.cu"); };
    const Json estimate = search();
    CHECK(estimate == search());

    constexpr double edges = 4.0 * 4096 * 4095;
    CHECK(estimate.value("rate", 0.0) * estimate.value("seconds", 0.0) * 1e9 == doctest::Approx(edges));
}

TEST_CASE("a class whose speed is estimated loses points only for too-slow, and can earn more for a medal") {
    if (!has_nvcc()) return;
    const TestClass course;
    course.put(
        "week.toml",
        "format = 1\ntitle = \"Week\"\nspeed = \"estimated\"\n[exercises]\nsaxpy = 10\n[medals]\nsilver = 0.5\n");
    course.put("in/ada/saxpy.cu", course.reference("saxpy"));
    course.put("in/bo/saxpy.cu", slow_saxpy);

    CHECK_CONTAINS(course.grade("in --assignment week.toml --backend emulator", 2), "toolkit install");
    course.grade("in --assignment week.toml --backend emulator", 0, "WARPWISE_NVCC=" + with_nvcc().at("WARPWISE_NVCC"));
    CHECK(course.scores() == "ada=10.5 bo=8 ");
    CHECK_CONTAINS(course.written("students/ada/feedback.txt"), "(gold, estimated)");
    CHECK_CONTAINS(course.written("students/bo/feedback.txt"), "points for speed are withheld");
}

TEST_CASE("an answer with no estimate is pointed out to the instructor, if it has points for speed") {
    if (!has_nvcc()) return;
    const TestClass course;
    course.put("week.toml",
               "format = 1\ntitle = \"Week\"\nspeed = \"estimated\"\n[exercises]\nsaxpy = 10\ncopy-overlap = 10\n");
    const std::string endless = slow_saxpy.substr(0, slow_saxpy.find("for (int again")) +
                                "for (volatile int turn = n; turn == 1 << 26;) continue;\n}\n";
    course.put("in/ada/saxpy.cu", endless);
    course.put("in/bo/copy_overlap.cu", add_exercise(course, "copy-overlap", "wrong/on_the_host.cu"));

    const std::string said = course.grade("in --assignment week.toml --backend emulator", 0,
                                          "WARPWISE_NVCC=" + with_nvcc().at("WARPWISE_NVCC"));
    CHECK(course.scores() == "ada=10 bo=0 ");
    CHECK_CONTAINS(said, "ada: saxpy: it has the points for speed");
    CHECK_CONTAINS(course.written("students/bo/feedback.txt"), "There is no estimate");
    CHECK_MESSAGE(!contains(said, "bo: copy-overlap"), said);
}

TEST_CASE("watch mode estimates after a pass") {
    if (!has_nvcc()) return;
    const TestCourse course;
    write_file(course.file("saxpy"), course.reference("saxpy"));
    PseudoTerminal terminal({"watch", "saxpy", "--backend", "emulator"}, course.root(),
                            with_nvcc().at("WARPWISE_NVCC"));
    CHECK_CONTAINS(terminal.await("Estimating its speed"), "Passed");
    CHECK_CONTAINS(terminal.await("and estimated at gold"), "Estimate for the NVIDIA H200");
    terminal.type("q");
    CHECK(terminal.finish() == 0);
}

TEST_CASE("what an estimate needs is asked for by name") {
    const TestCourse course;
    const auto refusal = [&](const std::vector<std::string>& arguments) {
        const Outcome outcome = course.command(arguments);
        CHECK(outcome.code == 2);
        return outcome.output;
    };
    CHECK_CONTAINS(refusal({"check", "saxpy", "--estimate"}), "warpwise toolkit install");
    CHECK_CONTAINS(refusal({"check", "saxpy", "--estimate", "--card", "h300"}), "h100, h200");
    CHECK_CONTAINS(refusal({"check", "saxpy", "--card", "h100"}), "--estimate");

    // A card's file may be saved by any editor, but must be whole.
    const std::string text = read_file(runtime_folder() / "cards/h100.toml");
    const fs::path own = course.root() / "own.toml";
    write_file(own, std::string(byte_order_mark) + replace_all(text, "\n", "\r\n"));
    CHECK(read_card(own.string()).figures == read_card("h100").figures);
    write_file(own, replace_all(text, "\nl2_latency", "\nl3_latency"));
    CHECK_CONTAINS(refusal({"check", "saxpy", "--estimate", "--card", "own.toml"}), "lacks `l2_latency`");
}
