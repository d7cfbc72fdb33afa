#pragma once

#include <array>
#include <filesystem>
#include <string_view>
#include <vector>

#include "core/config/library.hpp"
#include "core/config/reader.hpp"

namespace boardwright {

inline constexpr std::array all_config_kinds{ConfigKind::Variant, ConfigKind::Player, ConfigKind::Tournament};

// "variant", "player" or "tournament".
std::string_view kind_name(ConfigKind kind);
std::vector<KeyDescription> keys_of(ConfigKind kind);

// The key that a lone value stands for, if there is one.
const KeyDescription* shorthand_of(const KeyDescription& key);

// What a built-in name or a file is: by its "$schema", else by most of its keys, else by what it extends. When
// nothing tells, it is taken for a variant. Throws InputError for a file that is not JSON.
ConfigKind guess_kind(std::string_view reference);

}  // namespace boardwright
