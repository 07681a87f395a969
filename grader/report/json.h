#pragma once

#include <nlohmann/json.hpp>

#include "report/result.h"

namespace warpwise {

using Json = nlohmann::ordered_json;

constexpr int json_format = 1;

/// As compact text, in which any byte that is not UTF-8 has been replaced.
inline std::string one_line(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

void to_json(Json& json, const Diagnostic& diagnostic);
void to_json(Json& json, const Timing& timing);
void to_json(Json& json, const Estimate& estimate);
void to_json(Json& json, const Check& check);
void to_json(Json& json, const Result& result);

void from_json(const Json& json, Check& check);

/// Of a Result that was written as JSON, what its marks depend on.
Result scores_of(const Json& json);

/// The text of a document with these fields, after its "format".
std::string json_document(const Json& fields);

}  // namespace warpwise
