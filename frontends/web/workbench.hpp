#pragma once

#include <string>
#include <string_view>

#include "variants/variant_shelf.hpp"

namespace boardwright::web {

// A variant that a request spells out.
struct WrittenVariant {
    Node config;
    Game game;
};

// A variant's text with what it inherits, which it also puts into `inherited`. It may extend only a built-in variant,
// so no file is opened.
Node read_written_config(std::string_view text, Problems& problems, Node* inherited = nullptr);
// Names the config if it has no name. It throws for the mistakes already in `problems` too.
Game build_written_variant(Node& config, Problems& problems);
// Both at once. Throws InputError with every mistake found.
WrittenVariant read_written_variant(std::string_view text);

// The command line's variant for the shelf, under a name that hides no built-in one. `game` came from `reference`.
VariantShelf::Entry given_variant(const std::string& reference, Game game);

// The file as it is written; or, if it extends other files, all of them merged. Empty for a built-in variant.
std::string self_contained_text(const std::string& reference);
// A text for the workbench to start from. `given_text` stands for a file, which is never read again.
std::string workbench_starter(const VariantShelf::Entry& variant, const std::string& given_text);

}  // namespace boardwright::web
