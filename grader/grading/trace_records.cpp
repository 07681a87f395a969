#include "grading/trace_records.h"

#include "grading/findings.h"
#include "grading/profile_records.h"
#include "report/timeline.h"

namespace warpwise {

std::string read_trace(const std::vector<Json>& records, Places& places) {
    Json trace = Json::object();
    for (const Json& record : records) {
        if (type_of(record) == RecordType::comparison) trace["comparison"] = record;
        if (type_of(record) != RecordType::trace) continue;

        places.learn(record.dump());
        trace["lines"] = by_line(record["places"], places);
        trace["operations_in_all"] = record["operations_in_all"];

        const std::vector<size_t> columns = timeline_columns(record["operations"], record["operations"].size());
        for (size_t i = 0; i < columns.size(); ++i)
            trace["operations"].emplace_back(located(record["operations"][i], places))["column"] = columns[i];

        for (const Json& traced : record["launches"]) {
            Json& launch = trace["launches"].emplace_back(located(traced, places));
            for (Json& request : launch["requests"]) request = located(request, places);
            for (Json& array : launch["arrays"]) array["name"] = places.in_words(array.value("name", ""));
        }
    }
    return trace.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace warpwise
