#include <csignal>

#include "support/error.h"
#include "support/parallel.h"
#include "tests/fixture.h"

using namespace warpwise;

namespace {

Outcome shell(const std::string& script, Limits limits = {.wall_seconds = 60}) {
    return run({.argv = {"sh", "-c", script}, .limits = limits});
}

bool is_alive(std::string_view pid) { return fs::exists("/proc/" + std::string(trim(pid))); }

}  // namespace

TEST_CASE("stopping a job ends its children on every thread, and no other job's") {
    const ScratchFolder folder;
    const auto wait_for_file = [&](const std::string& name) {
        return run({.argv = {"sh", "-c", "touch started-$0; until [ -e go ]; do sleep 0.01; done", name},
                    .folder = folder.path(),
                    .limits = {.wall_seconds = 60}});
    };
    std::stop_source stopped, spared;
    auto first = std::async(std::launch::async, as_part_of(stopped.get_token(), [&] {
                                for_each_parallel(2, 2, [&](size_t i) { wait_for_file(std::to_string(i)); });
                            }));
    auto second =
        std::async(std::launch::async, as_part_of(spared.get_token(), [&] { return wait_for_file("other"); }));
    while (entries_of(folder.path()).size() < 3 &&
           first.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
    }

    stopped.request_stop();
    CHECK_THROWS_AS(first.get(), Interrupted);
    write_file(folder.path() / "go", "");
    CHECK(second.get().succeeded());
}

TEST_CASE("a child's exit code, signal and output are reported") {
    const Outcome exited = shell("echo out; echo err >&2; exit 7");
    CHECK(exited.ending == Ending::exited);
    CHECK(exited.code == 7);
    CHECK(exited.output == "out\nerr\n");
    const Outcome killed = shell("kill -SEGV $$");
    CHECK(killed.ending == Ending::signalled);
    CHECK(killed.code == SIGSEGV);
    CHECK_THROWS_WITH_AS(run({.argv = {"/no/such/program"}}),
                         "cannot start /no/such/program: No such file or directory", Error);
}

TEST_CASE("each limit stops a child, and is named") {
    CHECK(shell("while :; do :; done", {.cpu_seconds = 0.2}).ending == Ending::time_limit);
    CHECK(shell("sleep 600", {.wall_seconds = 0.2}).ending == Ending::time_limit);
    CHECK(shell("head -c 400000000 /dev/zero | tail", {.memory_mb = 50}).ending == Ending::memory_limit);
    CHECK(shell("for i in $(seq 40); do sleep 600 & done; wait", {.wall_seconds = 60, .processes = 10}).ending ==
          Ending::process_limit);
    const Outcome flood = shell("yes", {.output_mb = 8});
    CHECK(flood.ending == Ending::output_limit);
    CHECK(flood.output.size() == kept_output_bytes);
}

TEST_CASE("no descendant outlives the run, even one that left the session") {
    const Outcome outcome = shell("setsid sleep 600 & echo $!");
    CHECK(outcome.succeeded());
    REQUIRE(to_int(trim(outcome.output)));
    CHECK_FALSE(is_alive(outcome.output));
}

TEST_CASE("only records behind the run's secret are believed") {
    std::vector<std::string> records;
    Command command{
        .argv = {"sh", "-c",
                 R"(s=$(head -c 32 <&4); printf '%032d{"forged":1}\n' 0 >&3; echo "$s{}" >&3; echo "${s}printed")"}};
    command.on_record = [&](std::string_view text) {
        records.emplace_back(text);
        return false;
    };
    run(command);
    CHECK(records == std::vector<std::string>{"{}"});
}
