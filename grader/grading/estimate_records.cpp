#include "grading/estimate_records.h"

namespace warpwise {
namespace {

/// Of a record that has the fields of a cause. A line that is not in the file `context` is given with its file.
Json with_times(const Json& record, Places& places, const std::string& context) {
    const Location blamed = places.locate(record.value("cause_at", ""));
    return {{"seconds", record.at("seconds")},
            {"least_seconds", record.at("least")},
            {"most_seconds", record.at("most")},
            {"limit", record.value("limit", "")},
            {"cause", places.in_words(record.value("cause", ""), context.empty() ? blamed.file : context)},
            {"file", blamed.file},
            {"line", blamed.line}};
}

/// One line may be reached from several callers. The longer part's cause stands for both.
void add_part(Json& parts, Json part) {
    const auto same = std::find_if(parts.begin(), parts.end(), [&](const Json& other) {
        return other.at("name") == part.at("name") && other.at("call") == part.at("call");
    });
    if (same == parts.end()) return parts.push_back(part);

    if (part.at("seconds") > same->at("seconds")) std::swap(part, *same);
    (*same)["count"] = same->at("count").get<uint64_t>() + part.at("count").get<uint64_t>();
    for (const char* time : {"seconds", "least_seconds", "most_seconds"})
        (*same)[time] = same->value(time, 0.0) + part.value(time, 0.0);
}

}  // namespace

void read_race_estimate(const Json& record, Places& places, Check& check) {
    // An answer that was cut off leaves no time for the others.
    for (const char* whose : {"", "/of_baseline/0", "/of_ceiling/0"}) {
        const Json& contestant = record.at(Json::json_pointer(whose));
        if (!contestant.contains("no_estimate")) continue;
        check.no_estimate = places.in_words(contestant.value("no_estimate", ""));
        return;
    }
    if (record.at("parts").empty() || record.at("rate") == 0) {
        check.no_estimate = "it gives the GPU no work";
        return;
    }

    const Location blamed = places.locate(record.value("cause_at", ""));
    check.estimate = {.rate = record.at("rate"),
                      .low = record.at("low"),
                      .high = record.at("high"),
                      .seconds = record.at("seconds"),
                      .divisor = record.at("divisor"),
                      .unit = record.at("unit"),
                      .limit = record.at("limit"),
                      .cause = places.in_words(record.value("cause", ""), blamed.file),
                      .where = blamed,
                      .threshold = record.at("threshold"),
                      .baseline = record.at("baseline"),
                      .ceiling = record.at("ceiling")};
}

Json read_program_estimate(const Json& record, Places& places) {
    places.learn(record.dump());
    Json estimate = record.contains("no_estimate")
                        ? Json{{"no_estimate", places.in_words(record.value("no_estimate", ""))}}
                        : with_times(record, places, "");

    Json& parts = estimate["parts"] = Json::array();
    for (const Json& item : record.at("parts")) {
        const Location call = places.locate(item.value("at", ""));
        Json part = Json{{"name", item.at("name")},
                         {"call", {{"file", call.file}, {"line", call.line}}},
                         {"count", item.at("count")}};
        part.update(with_times(item, places, call.file));
        for (const Json& floor : item.value("floors", Json::array()))
            part["floors"][floor.value("limit", "")] = floor.at("seconds");
        add_part(parts, part);
    }
    return estimate;
}

std::vector<std::string> notes_on_estimate(const Json& record, Places& places) {
    std::vector<std::string> notes;
    if (const std::string left_out = record.value("left_out", ""); !left_out.empty()) {
        notes.push_back("To save time, some launches were estimated but not run, the first of them " +
                        places.in_words(left_out) + ". So the program's own results may be wrong.");
    }
    if (record.value("has_managed_memory", false))
        notes.emplace_back(
            "The estimate leaves out the moving of managed memory, which can take longer than the kernels.");
    return notes;
}

}  // namespace warpwise
