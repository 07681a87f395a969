#include "report/json.h"

namespace warpwise {

void to_json(Json& json, const Diagnostic& diagnostic) {
    Json related = Json::array();
    for (const Diagnostic::Related& other : diagnostic.related) {
        related.push_back({{"file", other.where.file}, {"line", other.where.line}, {"message", other.message}});
    }
    json = {{"kind", name_of(diagnostic.kind)}, {"message", diagnostic.message}, {"file", diagnostic.where.file},
            {"line", diagnostic.where.line},    {"advice", diagnostic.advice},   {"related", related}};
}

void to_json(Json& json, const Timing& timing) {
    json = {{"role", timing.role}, {"name", timing.name},       {"unit", timing.unit},
            {"rate", timing.rate}, {"seconds", timing.seconds}, {"samples", timing.samples}};
    if (!timing.label.empty()) json["label"] = timing.label;
}

void to_json(Json& json, const Estimate& estimate) {
    json = {{"card", estimate.card},
            {"rate", estimate.rate},
            {"low", estimate.low},
            {"high", estimate.high},
            {"unit", estimate.unit},
            {"limit", estimate.limit},
            {"verdict", name_of(estimate.verdict())},
            {"seconds", estimate.seconds},
            {"cause", estimate.cause},
            {"file", estimate.where.file},
            {"line", estimate.where.line},
            {"threshold", estimate.threshold},
            {"baseline", estimate.baseline},
            {"ceiling", estimate.ceiling}};
    if (estimate.divisor > 1) json["extrapolated_from"] = 1.0 / estimate.divisor;
    if (estimate.reference > 0) json["reference"] = estimate.reference;
    if (estimate.standard.medal != Medal::none) json["medal"] = name_of(estimate.standard.medal);
}

void to_json(Json& json, const Check& check) {
    json = {{"name", check.name},
            {"kind", name_of(check.kind)},
            {"status", name_of(check.status)},
            {"message", check.message},
            {"points", check.points}};
    if (check.value) json["value"] = *check.value;
    if (check.threshold) json["threshold"] = *check.threshold;
    if (!check.output.empty()) json["output"] = check.output;
    if (check.is_hidden) json["hidden"] = true;
    if (!check.timings.empty()) json["timings"] = check.timings;
    if (check.standard.medal != Medal::none) json["medal"] = name_of(check.standard.medal);
    if (check.estimate) json["estimate"] = *check.estimate;
    if (!check.no_estimate.empty()) json["no_estimate"] = check.no_estimate;
}

void to_json(Json& json, const Result& result) {
    json = {{"id", result.id},
            {"status", name_of(result.status)},
            {"backend", result.backend},
            {"score", result.score},
            {"max_score", result.max_score},
            {"unmeasured_points", result.unmeasured_points},
            {"checks", result.checks},
            {"diagnostics", result.diagnostics},
            {"warnings", result.warnings},
            {"notes", notes_of(result)}};
    if (!result.engine.empty()) json["engine"] = result.engine;
    if (!result.review.empty()) json["review"] = result.review;
    if (!result.device.empty()) json["device"] = result.device;
    if (result.counted.empty()) return;

    const InputCounts& counts = result.counted.front();
    json["counts"] = {{"check", counts.check},
                      {"input", counts.input},
                      {"answer", counts.totals},
                      {"lines", Json::parse(counts.lines)}};
    if (!result.reference_counts.empty()) json["counts"]["reference"] = result.reference_counts;
}

void from_json(const Json& json, Check& check) {
    check = {.name = json.at("name"), .points = json.at("points"), .message = json.at("message")};
    for (const CheckKind kind : {CheckKind::technique, CheckKind::speed}) {
        if (json.at("kind") == name_of(kind)) check.kind = kind;
    }
    for (const CheckStatus status : {CheckStatus::passed, CheckStatus::failed}) {
        if (json.at("status") == name_of(status)) check.status = status;
    }

    if (json.contains("value")) check.value = json.at("value").get<double>();
    if (json.contains("threshold")) check.threshold = json.at("threshold").get<double>();
    for (const Json& timing : json.value("timings", Json::array())) {
        check.timings.push_back({timing.at("role"), timing.at("name"), timing.at("unit"), timing.at("rate"),
                                 timing.at("seconds"), timing.at("samples"), timing.value("label", "")});
    }

    check.standard.medal = medal_named(json.value("medal", ""));
    if (!json.contains("estimate")) return;
    const Json& estimate = json.at("estimate");
    check.estimate = {.rate = estimate.at("rate"),
                      .low = estimate.at("low"),
                      .high = estimate.at("high"),
                      .threshold = estimate.at("threshold"),
                      .standard = {medal_named(estimate.value("medal", ""))}};
}

Result scores_of(const Json& json) {
    return {.id = json.at("id"),
            .status = json.at("status") == "passed" ? Status::passed : Status::failed,
            .score = json.at("score"),
            .unmeasured_points = json.at("unmeasured_points"),
            .checks = json.at("checks")};
}

std::string json_document(const Json& fields) {
    Json document = {{"format", json_format}};
    document.update(fields);
    return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace warpwise
