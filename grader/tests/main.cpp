#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdio>
#include <string>

namespace warpwise::test {
namespace {

bool has_skipped = false;

}  // namespace

void skip(const std::string& why) {
    std::printf("skipped: %s\n", why.c_str());
    has_skipped = true;
}

}  // namespace warpwise::test

/// A failure outranks a skip, and a skip a pass.
int main(int argc, char** argv) {
    constexpr int skipped = 77;
    const int status = doctest::Context(argc, argv).run();
    return status == 0 && warpwise::test::has_skipped ? skipped : status;
}
