#pragma once

#include <array>

#include "classroom/person.h"

/// The words of a Moodle worksheet in English, German, French and Spanish. Headings are in lower case.
namespace warpwise::moodle {

inline constexpr std::array grade_headings{"grade", "bewertung", "note", "calificación"};
inline constexpr std::array name_headings{"full name", "vollständiger name", "nom complet", "nombre completo", "name"};
inline constexpr std::array group_headings{"group", "gruppe", "groupe", "grupo"};
inline constexpr std::array status_headings{"status", "statut", "estado"};
inline constexpr std::array unlocked_headings{"grade can be changed", "bewertung kann geändert werden",
                                              "la note peut être modifiée", "la calificación puede ser cambiada"};
inline constexpr std::array comment_headings{"feedback comments", "feedback als kommentar", "feedback par commentaires",
                                             "comentarios de retroalimentación"};

bool is_draft(const std::string& status);

/// From a status such as "Submitted for grading - 2 days 3 hours late", and the time of the last change.
Arrival arrival_of(const std::string& status, const std::string& modified);

}  // namespace warpwise::moodle
