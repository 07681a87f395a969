#include "classroom/enrolment.h"

#include <algorithm>

#include "classroom/names.h"
#include "support/error.h"
#include "support/text.h"

namespace warpwise {
namespace {

using Rows = std::set<size_t>;  ///< indices of members

/// The dummy account that Canvas puts in every course.
constexpr const char* test_student = "Student, Test";

bool has_name(const Person& person) { return !person.name.empty() && person.name != person.id; }

/// Their ids mean nothing outside the platform, so one may equal somebody else's student number by chance.
bool has_private_ids(Platform platform) {
    return platform == Platform::canvas || platform == Platform::moodle || platform == Platform::brightspace ||
           platform == Platform::unknown;
}

/// Whether the names have a word in common. Canvas runs the words together.
bool may_be_namesakes(const std::string& one, const std::string& other) {
    const std::vector<std::string> words = name_words(one);
    const std::string joined = join(words, "");
    const auto is_shared = [&](const std::string& word) {
        return words.size() == 1 ? contains(joined, word) : std::ranges::count(words, word) > 0;
    };
    return other.empty() || std::ranges::any_of(name_words(other), is_shared);
}

/// A name with no spaces, as it is said, or with each of its last words moved to the front.
std::vector<std::string> spellings(const std::string& name, bool is_family_first) {
    std::vector<std::string> words = name_words(name);
    if (!is_family_first || words.size() < 2) return {join(words, "")};

    std::vector<std::string> all;
    for (size_t turn = 1; turn < words.size(); ++turn) {
        std::rotate(words.begin(), words.begin() + 1, words.end());
        all.push_back(join(words, ""));
    }
    return all;
}

/// Somebody to be found in a list.
struct Query {
    Person person;
    Platform platform = Platform::none;
    std::set<std::string> other_ids;
};

class Matcher {
public:
    Matcher(const std::vector<Member>& members, Platform platform, const std::vector<Query>& queries)
        : members_(members), platform_(platform) {
        for (size_t i = 0; i < members.size(); ++i) {
            by_id_[lower_case(members[i].person.id)].insert(i);
            for (const std::string& id : members[i].other_ids) by_other_id_[id].insert(i);
            if (!members[i].group.empty()) by_group_[join(name_words(members[i].group), "")].insert(i);
            for (const bool is_family_first : {false, true}) {
                for (const std::string& name : spellings(members[i].person.name, is_family_first))
                    by_name_[is_family_first][name].insert(i);
            }
        }

        // Names are taken in the order in which most of the class's are written.
        int family_first_votes = 0;
        for (const Query& query : queries) {
            family_first_votes +=
                static_cast<int>(!named(query, true).empty()) - static_cast<int>(!named(query, false).empty());
            ids_agree_ |= has_private_ids(query.platform) && !by_ids(query).empty();
        }
        is_family_first_ = family_first_votes > 0;
    }

    /// The members of the Moodle team whose work this is, if it is one's.
    Rows team_of(const Query& query) const {
        const bool is_moodles = query.platform == Platform::moodle || query.platform == Platform::unknown;
        return is_moodles && platform_ == Platform::moodle ? find(by_group_, join(name_words(query.person.name), ""))
                                                           : Rows();
    }

    std::optional<size_t> match(const Query& query) const {
        Rows rows = by_ids(query);
        if (rows.empty() && !shares_ids(query)) {
            rows = named(query, is_family_first_ && !contains(query.person.name, ","));
            std::erase_if(rows, [&](size_t i) { return ids_disagree(query, members_[i]); });
        }
        return rows.size() == 1 ? std::optional(*rows.begin()) : std::nullopt;
    }

private:
    using Index = std::map<std::string, Rows>;

    static Rows find(const Index& index, const std::string& key) {
        return !key.empty() && index.contains(key) ? index.at(key) : Rows();
    }

    /// Whether the download and the list use the same ids, so that nothing else need be asked.
    bool shares_ids(const Query& query) const {
        const bool has_platform_ids = platform_ == Platform::canvas || platform_ == Platform::moodle;
        return (query.platform == platform_ && (has_platform_ids || platform_ == Platform::blackboard)) ||
               (query.platform == Platform::unknown && has_platform_ids);
    }

    Rows by_ids(const Query& query) const {
        const std::string id = lower_case(query.person.id);
        const bool is_institutions = query.platform == Platform::gradescope || query.platform == Platform::blackboard ||
                                     (query.platform == Platform::none && !query.other_ids.empty());
        Rows rows = is_institutions && has_private_ids(platform_) ? Rows() : find(by_id_, id);
        if (!shares_ids(query)) {
            rows.merge(find(by_other_id_, id));
            rows.merge(find(by_other_id_, lower_case(query.person.email)));
            for (const std::string& other : query.other_ids) rows.merge(find(by_other_id_, other));
        }

        // A Canvas group has its own name and a member's id. But a Moodle team's number may be a stranger's too.
        const bool is_certain = shares_ids(query) && platform_ != Platform::moodle;
        if (has_private_ids(query.platform) && !is_certain)
            std::erase_if(rows,
                          [&](size_t i) { return !may_be_namesakes(query.person.name, members_[i].person.name); });
        return rows;
    }

    Rows named(const Query& query, bool is_family_first) const {
        return find(by_name_[is_family_first], spellings(query.person.name, false).front());
    }

    /// For a member whom none of the query's ids has found: whether both have an id of one kind.
    bool ids_disagree(const Query& query, const Member& member) const {
        if (has_private_ids(query.platform)) return ids_agree_;
        const bool has_id =
            has_name(query.person) || !query.person.email.empty() || query.platform == Platform::blackboard;
        return has_id && !member.other_ids.empty();
    }

    const std::vector<Member>& members_;
    Platform platform_;
    Index by_id_, by_other_id_, by_group_;
    Index by_name_[2];  ///< given name first, and family name first
    bool is_family_first_ = false;
    bool ids_agree_ = false;  ///< some submission's id is in the list, so they are of the list's kind
};

/// Everyone on either list, and whether each is in the class.
struct Everyone {
    std::vector<Member> members;
    std::vector<bool> is_enrolled;
    Platform platform = Platform::none;
};

Everyone everyone_in(const ClassList* gradebook, const ClassList* roster) {
    Everyone all;
    if (gradebook != nullptr) all = {gradebook->members, {}, gradebook->platform};
    for (const Member& member : all.members)
        all.is_enrolled.push_back(roster == nullptr && member.person.name != test_student);
    if (roster == nullptr) return all;
    if (gradebook == nullptr) all.platform = roster->platform;

    std::vector<Query> queries;
    queries.reserve(roster->members.size());
    for (const Member& member : roster->members) queries.push_back({member.person, roster->platform, member.other_ids});
    const std::vector<Member> graded = all.members;
    const Matcher matcher(graded, all.platform, queries);
    for (size_t i = 0; i < queries.size(); ++i) {
        const Member& listed = roster->members[i];
        const std::optional<size_t> found = matcher.match(queries[i]);
        if (!found) {
            all.members.emplace_back(listed).row.reset();
            all.is_enrolled.push_back(listed.person.name != test_student);
            continue;
        }

        Member& member = all.members[*found];
        member.other_ids.insert(listed.other_ids.begin(), listed.other_ids.end());
        if (has_name(listed.person)) member.person.name = listed.person.name;
        if (member.person.email.empty()) member.person.email = listed.person.email;
        all.is_enrolled[*found] = listed.person.name != test_student;
    }
    return all;
}

void identify(Standing& standing, const Member& member, Platform listed_by) {
    standing.is_listed = true;
    standing.may_be_a_group =
        standing.platform == Platform::canvas && !may_be_namesakes(standing.student.name, member.person.name);

    if (!member.person.name.empty()) standing.student.name = member.person.name;
    if (standing.student.email.empty()) standing.student.email = member.person.email;
    standing.other_ids = member.other_ids;
    standing.other_ids.insert(lower_case(member.person.id));
    standing.row = member.row;
    if (listed_by != Platform::moodle || standing.work.empty()) return;

    if (!standing.arrival.at || is_same_time(standing.arrival, member.arrival)) {
        standing.arrival = member.arrival;
    } else if (member.arrival.at && standing.platform != Platform::gradescope) {
        standing.flags.push_back("the files that were graded came at " + moment_text(*standing.arrival.at) +
                                 ", but the worksheet's last change is at " + moment_text(*member.arrival.at) +
                                 ". If you have not yet, grade a fresh download");
    }
    if (member.is_draft) standing.flags.emplace_back("Moodle has their work as a draft, which was graded as it stands");
}

/// An id from a list may be one that somebody else's folder has.
void make_ids_distinct(std::vector<Standing>& standings) {
    std::set<std::string> taken;
    for (const Standing& standing : standings) {
        if (standing.work == standing.student.id && !standing.is_in_team) taken.insert(standing.work);
    }
    for (Standing& standing : standings) {
        if (standing.work == standing.student.id && !standing.is_in_team) continue;
        while (!taken.insert(standing.student.id).second) standing.student.id.insert(0, "listed-");
    }
}

}  // namespace

std::vector<Standing> enrol(const std::map<std::string, Ledger::Student>& students, const ClassList* gradebook,
                            const ClassList* roster) {
    const Everyone all = everyone_in(gradebook, roster);

    std::vector<Query> queries;
    queries.reserve(students.size());
    for (const auto& [id, student] : students) queries.push_back({student.person, student.platform});
    const Matcher matcher(all.members, all.platform, queries);

    // Two of Brightspace's ids are two people, so a row that fits both by name may be either's.
    std::map<std::optional<size_t>, size_t> namesakes;
    for (const Query& query : queries) {
        if (query.platform == Platform::brightspace) ++namesakes[matcher.match(query)];
    }

    std::vector<Standing> standings;
    Rows found;
    for (const Query& query : queries) {
        const Standing own{.student = query.person,
                           .platform = query.platform,
                           .work = query.person.id,
                           .arrival = students.at(query.person.id).arrival};

        Rows rows = matcher.team_of(query);
        const bool is_team = !rows.empty();
        if (const std::optional<size_t> row = is_team ? std::nullopt : matcher.match(query); row && namesakes[row] < 2)
            rows = {*row};
        if (rows.empty()) standings.push_back(own);
        if (rows.empty() && gradebook == nullptr && roster != nullptr)
            standings.back().flags.push_back("no one row of the roster is theirs" + advice_for_no_row);

        for (const size_t i : rows) {
            Standing& standing = standings.emplace_back(own);
            standing.is_in_team = is_team;
            if (is_team) standing.student.id = all.members[i].person.id;
            identify(standing, all.members[i], all.platform);
            found.insert(i);
        }
    }

    // Those in the class who handed in nothing.
    for (size_t i = 0; i < all.members.size(); ++i) {
        if (found.contains(i) || !all.is_enrolled[i]) continue;
        identify(standings.emplace_back(Standing{all.members[i].person, all.platform}), all.members[i], all.platform);
    }

    make_ids_distinct(standings);
    std::ranges::stable_sort(standings, {}, [](const Standing& standing) { return standing.student.id; });
    return standings;
}

Standing* student_called(std::vector<Standing>& standings, const std::string& called, const std::string& place) {
    const std::string id = lower_case(called.substr(called.starts_with('#') ? 1 : 0));
    const std::vector<std::string> words = name_words(called);
    const std::string folded = folded_name(called);

    // From the surest to the loosest. The first that fits anyone decides.
    const std::function<bool(const Standing&)> tests[] = {
        [&](const Standing& each) { return each.student.id == called; },
        [&](const Standing& each) { return each.other_ids.contains(id) || lower_case(each.student.email) == id; },
        [&](const Standing& each) { return name_words(each.student.name) == words; },
        [&](const Standing& each) {
            return folded_name(each.student.name) == folded ||
                   std::ranges::count(spellings(each.student.name, true), folded) > 0;
        },
        [&](const Standing& each) {
            return each.platform == Platform::moodle && id == "participant " + each.student.id;
        }};

    for (const auto& is_meant : tests) {
        std::vector<std::string> ids;
        for (const Standing& each : standings) {
            if (is_meant(each)) ids.push_back(each.student.id);
        }
        if (ids.size() > 1) throw Error(place + ": " + called + " could be " + join(ids, " or ") + ". Give the id.");
        if (ids.size() == 1) return &*std::ranges::find_if(standings, is_meant);
    }
    return nullptr;
}

}  // namespace warpwise
