// `toolkit install`. A script stands in for pip, so nothing is downloaded.

#include "tests/fixture.h"
#include "toolchain/toolkit.h"

namespace warpwise::test {
namespace {

/// A home in which pip does what `$does` says: `stops` half way, or gives an nvcc that `works` or fails.
class Home {
public:
    Home() {
        write_file(scratch_.path() / "bin/python3", R"sh(#!/bin/sh
[ "$3" = install ] || exit 0
while [ "$1" != --target ]; do shift; done
mkdir -p "$2/nvidia/cu13/bin"
case "$does:$3" in works:* | newer-works:*13.5*) echo 'exit 0' ;; *) echo 'echo a clash; exit 1' ;; esac | sed '1i#!/bin/sh' >"$2/nvidia/cu13/bin/nvcc"
chmod +x "$2/nvidia/cu13/bin/nvcc"
[ "$does" != stops ] || kill -9 $$
)sh");
        fs::permissions(scratch_.path() / "bin/python3", fs::perms::owner_all);
    }

    Outcome toolkit(const std::string& action, const std::string& does = "") const {
        return warpwise({"toolkit", action}, scratch_.path(),
                        {{"PATH", (scratch_.path() / "bin").string() + ":" + environment("PATH")},
                         {"XDG_DATA_HOME", scratch_.path().string()},
                         {"WARPWISE_NVCC", ""},
                         {"does", does}});
    }

    bool uses_its_own() const {
        return toolkit("path").output == (scratch_.path() / "warpwise/toolkit/bin/nvcc\n").string();
    }

private:
    ScratchFolder scratch_;
};

TEST_CASE("a toolkit is used only once it is whole, and has built a kernel") {
    const Home home;
    CHECK_CONTAINS(home.toolkit("install", "stops").output, "you can try again");
    CHECK_FALSE(home.uses_its_own());
    CHECK_CONTAINS(home.toolkit("install", "fails").output, "no release that Warpwise knows works");
    CHECK_FALSE(home.uses_its_own());

    CHECK(home.toolkit("install", "newer-works").succeeded());
    CHECK(home.uses_its_own());
    CHECK_CONTAINS(home.toolkit("install", "fails").output, "already installed");
    CHECK(home.uses_its_own());
}

TEST_CASE("a release that is known to clash with the machine is not tried") {
    CHECK(toolkit_releases_for({2, 41}, 15).front().starts_with("13.0"));
    CHECK(toolkit_releases_for({2, 43}, 15).front().starts_with("13.5"));
    CHECK(toolkit_releases_for({2, 41}, 16).front().starts_with("13.5"));
}

}  // namespace
}  // namespace warpwise::test
