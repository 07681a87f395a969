#pragma once

#include "tests/fixture.h"

namespace warpwise::test {

/// An answer to hello-world.
std::string program_printing(const std::string& text);

inline const std::string whole_greeting = program_printing("Hello, world!\\n");  ///< earns 4 points of 4
inline const std::string unended_greeting = program_printing("Hello, world!");   ///< earns 3

/// A course in which an instructor grades, into the folder `out`.
class TestClass : public TestCourse {
public:
    void put(const std::string& path, const std::string& contents) const { write_file(root() / path, contents); }
    std::string written(const std::string& name) const { return read_file(root() / out / name); }

    /// What `grade` printed, having checked its exit code. `before` may set variables.
    std::string grade(const std::string& words, int code = 0, const std::string& before = "") const;

    /// As in "ada=4 bo=held cy=absent di=excused ".
    std::string scores() const;

    /// The names in feedback.zip, a line each.
    std::string returned() const;

    std::string out = "out";
};

}  // namespace warpwise::test
