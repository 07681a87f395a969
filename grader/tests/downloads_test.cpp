// Telling whose each file of a download is, and which of them are answers.

#include "classroom/archives.h"
#include "classroom/names.h"
#include "classroom/submissions.h"
#include "support/error.h"
#include "tests/fixture.h"

using namespace warpwise;
using namespace warpwise::test;

namespace {

const std::string home = "exercises/01-hello/hello-world/hello_world.cpp";
const std::string reference = "solutions/01-hello/hello-world/hello_world.cpp";

Download sorted(const fs::path& source) {
    static const Course course(source_root);
    static const std::vector<Exercise> exercises = course.select({"hello-world", "saxpy"});
    return sort_download(source, course, exercises, false);
}

/// A line for each student: id, name, the contents of each file taken, and any marks.
std::string told(const Download& download) {
    std::string out;
    for (const Submission& each : download.submissions) {
        out += each.student.id + "|" + each.student.name;
        for (const auto& [file, contents] : each.files) out += "|" + contents;
        out += std::string(each.arrival.is_late ? " late" : "") + (each.ambiguities.empty() ? "" : " ambiguous") +
               (each.unplaced > 0 ? " unplaced" : "") + "\n";
    }
    return out;
}

std::string zipped(const Files& files) {
    const ScratchFolder scratch;
    write_zip(scratch.path() / "a.zip", files);
    return read_file(scratch.path() / "a.zip");
}

/// Checks that a folder, a zip of it and a zip with a folder around everything all say the same.
Download sorted_every_way(const Files& files) {
    const ScratchFolder scratch;
    Files wrapped{{"__MACOSX/week 1/._x", "litter"}};
    for (const auto& [name, contents] : files) {
        write_file(scratch.path() / "in" / name, contents);
        wrapped["week 1/" + name] = contents;
    }
    write_zip(scratch.path() / "plain.zip", files);
    write_zip(scratch.path() / "wrapped.zip", wrapped);
    Download download = sorted(scratch.path() / "in");
    for (const char* zip : {"plain.zip", "wrapped.zip"}) {
        const Download other = sorted(scratch.path() / zip);
        CHECK(told(other) == told(download));
        CHECK(other.unmatched.size() == download.unmatched.size());
    }
    return download;
}

}  // namespace

TEST_CASE("a folder or archive for each student, however its files are named") {
    const Download download = sorted_every_way({{"ada/hello_world.cpp", "a"},
                                                {"ada/saxpy.cu", "s"},
                                                {"ada/._saxpy.cu", "litter"},
                                                {"ada/__MACOSX/saxpy.cu", "litter"},
                                                {"bo/week/one/Hello-World.CPP", "b"},
                                                {"cy.ZIP", zipped({{"cy\\hello_world.cpp.txt", "c"}})},
                                                {"di/outer.zip", zipped({{"in.zip", zipped({{"saxpy.cu", "d"}})}})},
                                                {"ed/hello_world.cpp", "old"},
                                                {"ed/hello_world (2).cpp", "new"},
                                                {"flo/main.cpp", "f"},
                                                {"gus/a/saxpy.cu", "same"},
                                                {"gus/b/saxpy.cu", "same"},
                                                {"Zoë Ñ/solutions/saxpy.cu", "z"},
                                                {"notes.txt", ""}});
    CHECK(told(download) ==
          "Zoë Ñ|Zoë Ñ|z\nada|ada|a|s\nbo|bo|b\ncy|cy|c\ndi|di|d\ned|ed|new ambiguous\nflo|flo "
          "unplaced\ngus|gus|same\n");
    CHECK(download.unmatched.size() == 3);
    for (const char* path : {"ed/hello_world.cpp", "flo/main.cpp", "notes.txt"})
        CHECK(download.unmatched.contains(path));
}

TEST_CASE("a lone student's folder is not taken for one around a class") {
    CHECK(told(sorted_every_way({{"ada/hello-world/hello_world.cpp", "a"}, {"ada/saxpy/saxpy.cu", "s"}})) ==
          "ada|ada|a|s\n");
}

TEST_CASE("a clone's references are never its answers") {
    const Download download =
        sorted_every_way({{"ada/" + home, "own"},
                          {"ada/" + reference, "reference"},
                          {"ada/README.md", ""},
                          {"ada/.git/hello_world.cpp", "litter"},
                          {"ada/.warpwise/" + home, "earlier"},
                          {"bo/exercises/01-hello/hello-world/checks.cpp", "forged"},
                          {"bo/" + reference, "reference"},
                          {"cy/course.toml", ""},
                          {"cy/Solutions/01-hello/hello-world/hello_world.cpp", "reference"},
                          {"di/exercises/course.toml", ""},
                          {"di/exercises/" + reference, "reference"},
                          {"ed.zip", zipped({{"x/" + home, "own"}, {"x/" + reference, "reference"}})}});
    CHECK(told(download) == "ada|ada|own\nbo|bo unplaced\ncy|cy unplaced\ndi|di unplaced\ned|ed|own\n");
    CHECK(download.unmatched.size() == 3);
    CHECK(download.unmatched.contains("bo/" + reference));

    const ScratchFolder clone;
    for (const std::string& name : {home, reference, std::string("course.toml")}) write_file(clone.path() / name, "");
    CHECK_THROWS_AS(sorted(clone.path()), Error);
}

TEST_CASE("a Canvas download") {
    CHECK(told(sorted_every_way({{"exampleada_11_501_hello_world.cpp", "a"},
                                 {"exampleada_11_502_saxpy.cu", "s"},
                                 {"de_samplebo_LATE_12_503_hello_world-1.cpp", "b"},
                                 {"tëstcy_13_99_hello_world.cpp", "old"},
                                 {"tëstcy_13_100_hello_world-1.cpp", "new"},
                                 {"dummydi_late_14_504_work_1_2.zip", zipped({{"work/saxpy.cu", "d"}})},
                                 {"mocked_15_text.html", ""},
                                 {"LATE_anon_xY3z_505_saxpy.cu", "x"}})) ==
          "11|exampleada|a|s\n12|de_samplebo|b late\n13|tëstcy|new ambiguous\n14|dummydi|d "
          "late\n15|mocked unplaced\n"
          "xY3z|anonymous|x late\n");
}

TEST_CASE("Canvas's groups, and the names that it gives to a file that is sent again") {
    CHECK(told(sorted_every_way({{"team_1_4021_88001_saxpy.cu", "a"},
                                 {"team_2_LATE_4022_88002_saxpy-3f2b8c1e-77aa-4c1d-9e0f-0123456789ab.cu", "b"}})) ==
          "4021|team_1|a\n4022|team_2|b late\n");
}

TEST_CASE("of a student's attempts in Brightspace or Blackboard, the last is graded") {
    CHECK(told(sorted_every_way({{"index.html", ""},
                                 {"71-8 - Ada Example - Jan 9, 2027 1015 PM/saxpy.cu", "old"},
                                 {"71-8 - Ada Example - Jan 9, 2027 1015 PM/hello_world.cpp", "kept"},
                                 {"71-8 - Ada Example - Jan 10, 2027 905 AM/saxpy.cu", "new"},
                                 {"72-8 - Bo Sample - Test - Dec 31, 2026 1200 AM - saxpy.cu", "flat"}})) ==
          "71|Ada Example|kept|new\n72|Bo Sample - Test|flat\n");
    CHECK(told(sorted_every_way({{"HW_1_22_a_b_attempt_2027-01-20-10-11-12_saxpy.cu", "old"},
                                 {"HW_1_22_a_b_attempt_2027-01-21-09-00-00_saxpy.cu", "new"},
                                 {"HW_1_22_404_attempt_2027-01-20-10-11-12_all.zip", zipped({{"saxpy.cu", "z"}})}})) ==
          "404|404|z\na_b|a_b|new\n");
}

TEST_CASE("a rar file is read, and what is passed over counts towards no limit") {
    // A stored RAR 4 archive of saxpy.cu, which holds "r".
    using namespace std::string_literals;
    const std::string rar =
        "\x52\x61\x72\x21\x1a\x07\x00\xcf\x90\x73\x00\x00\x0d\x00\x00\x00\x00\x00\x00\x00\x9e\x7d\x74\x00\x80\x28\x00\x01\x00\x00\x00\x01\x00\x00\x00\x03\x9d\xff\x09\x6c\x00\x00\x21\x5a\x14\x30\x08\x00\xa4\x81\x00\x00\x73\x61\x78\x70\x79\x2e\x63\x75\x72\xc4\x3d\x7b\x00\x40\x07\x00"s;
    Files clone{{"saxpy.cu", "c"}};
    for (int i = 0; i < 21'000; ++i) clone[".git/objects/" + std::to_string(i)] = "";
    CHECK(told(sorted_every_way({{"ada.rar", rar}, {"bo.zip", zipped(clone)}})) == "ada|ada|r\nbo|bo|c\n");
}

TEST_CASE("an answer under another name is told from a file that cannot be one") {
    const Download download = sorted_every_way({{"ada/saxpy.cu", "a"},
                                                {"ada/first.cpp", ""},
                                                {"bo/saxpy.cu", "b"},
                                                {"bo/report.pdf", ""},
                                                {"bo/saxpy.h", ""}});
    CHECK(download.submissions.at(0).misplaced == 1);
    CHECK(download.submissions.at(1).misplaced == 0);
}

TEST_CASE("dates in the names of archives are not taken for Canvas's ids") {
    CHECK(told(sorted_every_way({{"ada_2030_01_hw.zip", zipped({{"saxpy.cu", "a"}})},
                                 {"bo_2030_01_hw.zip", zipped({{"saxpy.cu", "b"}})}})) ==
          "ada_2030_01_hw|ada_2030_01_hw|a\nbo_2030_01_hw|bo_2030_01_hw|b\n");
}

TEST_CASE("a Moodle download, with folders or flat") {
    CHECK(told(sorted_every_way({{"Ada Example_21_assignsubmission_file/hello_world.cpp", "a"},
                                 {"Ada Example_22_assignsubmission_file_/src/saxpy.cu", "namesake"},
                                 {"Zoë (2) Sample_23_assignsubmission_file_hello_world.cpp", "z"},
                                 {"Bo Test_24_assignsubmission_file_all.zip", zipped({{"saxpy.cu", "b"}})},
                                 {"Cy Mock_25_assignsubmission_onlinetext/onlinetext.html", ""}})) ==
          "21|Ada Example|a\n22|Ada Example|namesake\n23|Zoë (2) Sample|z\n24|Bo Test|b\n25|Cy Mock "
          "unplaced\n");
    CHECK(told(sorted_every_way({{"Ada Example_21_assignsubmission_file/saxpy.cu", "a"}})) == "21|Ada Example|a\n");
}

TEST_CASE("a Gradescope export, with a group") {
    const Download download = sorted_every_way(
        {{"submission_1/saxpy.cu", "pair"}, {"submission_2/saxpy.cu", "c"}, {"submission_metadata.yml", R"(---
submission_1:
  :submitters:
  - :name: Ada Example
    :sid: '007'
    :email: ada@example.org
  - :name: Bo Sample
    :sid: 8
    :email: bo@example.org
  :created_at: 2030-02-27 06:58:05.746365000 Z
submission_2:
  :submitters:
  - :name: Cy Test
    :sid:
    :email: cy@example.org
)"}});
    CHECK(told(download) == "007|Ada Example|pair\n8|Bo Sample|pair\ncy@example.org|Cy Test|c\n");
    CHECK(download.unmatched.empty());
}

TEST_CASE("links, paths that lead out, bombs and damage are listed, and cost the others nothing") {
    const ScratchFolder scratch;
    const fs::path in = scratch.path() / "in";
    write_file(scratch.path() / "outside/saxpy.cu", "secret");
    write_file(in / "ada/saxpy.cu", "a");
    write_file(in / "climber.zip", zipped({{"../ada/saxpy.cu", "x"}, {"/saxpy.cu", "x"}, {"..\\saxpy.cu", "x"}}));
    write_file(in / "cut.zip", zipped({{"saxpy.cu", "x"}}).substr(0, 40));
    write_file(in / "large.zip", zipped({{"saxpy.cu", std::string(2 << 20, ' ')}}));
    std::string deep = zipped({{"saxpy.cu", "x"}});
    for (int i = 0; i < 5; ++i) deep = zipped({{"in.zip", deep}});
    write_file(in / "deep.zip", deep);
    const std::string zeros = zipped({{"zeros", std::string(16 << 20, '\0')}});
    Files bomb;
    for (int i = 0; i < 300; ++i) bomb[std::to_string(i) + ".zip"] = zeros;
    write_file(in / "bomb.zip", zipped(bomb));
    fs::create_directories(in / "empty");
    fs::create_directories(in / "link");
    fs::create_symlink(scratch.path() / "outside/saxpy.cu", in / "link/saxpy.cu");
    fs::create_directory_symlink(scratch.path() / "outside", in / "folder");
    REQUIRE(run({.argv = {"tar", "czf", "packed.tar.gz", "link"}, .folder = in}).code == 0);

    const Download download = sorted(in);
    CHECK(told(download) ==
          "ada|ada|a\nbomb|bomb unplaced\nclimber|climber unplaced\ncut|cut unplaced\ndeep|deep "
          "unplaced\n"
          "large|large unplaced\nlink|link unplaced\npacked|packed unplaced\n");
    CHECK_CONTAINS(download.unmatched.at("bomb.zip"), "far too much");
    CHECK_CONTAINS(download.unmatched.at("climber.zip/../ada/saxpy.cu"), "leads out");
    CHECK_CONTAINS(download.unmatched.at("empty"), "empty");
    for (const char* path : {"folder", "link/saxpy.cu", "packed.tar.gz/link/saxpy.cu"})
        CHECK_CONTAINS(download.unmatched.at(path), "link");
    CHECK_THROWS_AS(sorted(in / "cut.zip"), Error);
}

TEST_CASE("names") {
    CHECK(folded_name("O'Sämple, ZOË") == folded_name("zoe\u0308 osample"));
    CHECK(folded_name("Łx Žy") == "lx zy");
    CHECK(folded_name("Nguyễn Đức O’Weiß") == folded_name("nguyen duc oweiss"));
    CHECK(folded_name("ИВАНОВ, Иван") == folded_name("иван иванов"));
    CHECK(folder_name("a/b") != folder_name("a?b"));
    CHECK(folder_name("..").starts_with("_"));
}
