#pragma once

#include <string>
#include <vector>

/// Names of people and of files, as different systems spell them.
namespace warpwise {

std::string lower_case(std::string text);

std::string without_archive_ending(const std::string& name);

/// The words of a person's name, with no case, accents or punctuation. What follows a comma comes first.
std::vector<std::string> name_words(const std::string& name);

/// A person's name with no case, accents, punctuation or order of words, so that "Núñez, Zoë" equals "zoe nunez".
std::string folded_name(const std::string& name);

/// A file's name as the course would spell it, and the number that a second upload gave it: "SAXPY-2.cu" and
/// "saxpy (2).cu.txt" are both {"saxpy.cu", 2}. Canvas's UUID goes too.
std::pair<std::string, int> plain_file_name(const std::string& name);

bool is_digits(std::string_view text);

/// Safe as one part of a path. Different ids give different names.
std::string folder_name(const std::string& id);

}  // namespace warpwise
