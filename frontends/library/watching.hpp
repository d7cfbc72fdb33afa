#pragma once

#include <boardwright/boardwright.hpp>

namespace boardwright::api {

inline bool is_stopped(const v1::Watch& watch) {
    return watch.stop != nullptr && *watch.stop;
}

inline void report(const v1::Watch& watch, double done, double total, std::string_view status) {
    if (watch.on_progress) watch.on_progress({done, total, std::string(status)});
}

inline void note(const v1::Watch& watch, const std::string& sentence) {
    if (watch.on_note) watch.on_note(sentence);
}

}  // namespace boardwright::api
