// Properties of the PTX parser, on seeded random input. fuzz/run.sh goes further.

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <random>

#include "emulator/ptx/syntax.h"
#include "process/machine.h"
#include "tests/fixture.h"

using namespace warpwise;
namespace ptx = warpwise::emulator::ptx;

namespace {

std::mt19937_64 seeded_for_ptx() { return std::mt19937_64(to_int(environment("WARPWISE_TEST_SEED")).value_or(1)); }

const std::string sample_ptx = read_file(test::source_root / "grader/tests/fuzz/sample.ptx");

/// The functions, each with the names of its statements.
std::string outline_of_ptx(const std::string& text) {
    const ptx::ModuleText module = ptx::parse_module(text);
    std::string outline;
    for (const ptx::Declaration& variable : module.variables)
        outline += fmt::format("{} {} {}\n", variable.name, variable.bytes(),
                               ptx::parse_initialiser(variable.initialiser).size());
    for (const ptx::FunctionText& function : module.functions) {
        outline += fmt::format("{}({}):", function.name, function.parameters.size());
        for (const ptx::Statement& statement : ptx::parse_body(function.body))
            outline += fmt::format(" {}{}/{}", statement.name, statement.declaration.name, statement.operands.size());
    }
    return outline;
}

}  // namespace

TEST_CASE("a PTX number has the same value in every notation") {
    std::mt19937_64 random = seeded_for_ptx();
    for (int round = 0; round < 2000; ++round) {
        const uint64_t value = random() >> random() % 64;
        const std::string text =
            fmt::format("mov {0}, {0}U, 0x{0:X}, 0{0:o}, 0b{0:b}, 0d{0:016x}, -{1}, ~{2}, 3 * ({0} - 1) + 3 - 2 * {0};",
                        value, -value, ~value);
        const std::vector<ptx::Operand> operands = ptx::parse_body(text).at(0).operands;
        REQUIRE(operands.size() == 9);
        for (const ptx::Operand& operand : operands) CHECK_MESSAGE(operand.value == value, text);

        const double real = std::ldexp(static_cast<double>(value), static_cast<int>(random() % 400) - 200);
        CHECK(ptx::parse_initialiser(fmt::format("{:.17e}", real)).at(0).value == std::bit_cast<uint64_t>(real));
    }
}

TEST_CASE("space and comments between tokens change nothing in PTX") {
    const std::string expected = outline_of_ptx(sample_ptx);
    CHECK_CONTAINS(expected, "table 16 3");
    CHECK_CONTAINS(expected, "ld.global.L2::128B.v2.f32/2");

    std::mt19937_64 random = seeded_for_ptx();
    constexpr const char* fillers[] = {" ", "\t", "\r\n", " /* } \" */ ", " // { \"\n"};
    for (int round = 0; round < 200; ++round) {
        std::string padded;
        for (const char c : sample_ptx)
            padded += c == ',' ? c + std::string(fillers[random() % std::size(fillers)]) : std::string(1, c);
        CHECK(outline_of_ptx(padded) == expected);
    }
}

TEST_CASE("damaged PTX is either parsed or refused with a reason") {
    std::mt19937_64 random = seeded_for_ptx();
    int refused = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string text = sample_ptx;
        const size_t at = random() % text.size();
        if (round % 3 == 0) text.resize(at);
        if (round % 3 == 1) text[at] = static_cast<char>(random());
        if (round % 3 == 2) text.insert(at, text.substr(random() % text.size(), random() % 40));
        try {
            outline_of_ptx(text);
        } catch (const ptx::Unknown& unknown) {
            CHECK_CONTAINS(unknown.what(), "PTX");
            ++refused;
        }
    }
    CHECK(refused > 1000);
    CHECK_THROWS_AS(ptx::parse_body("mov " + std::string(100'000, '(')), ptx::Unknown);
    CHECK_THROWS_AS(ptx::parse_body("mov " + std::string(100'000, '{')), ptx::Unknown);
}
