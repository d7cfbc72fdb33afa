#include "variants/authoring/sketch.hpp"

#include "variants/variant_reader.hpp"

namespace boardwright {

std::optional<Draft> sketch_variant(const Node& config) {
    Draft draft;
    Problems ignored;
    bool is_drawable = false;
    Reader::read(config, ignored,
                 [&](Reader& reader) { is_drawable = read_variant(reader, draft, built_in_rules()).has_board; });
    return is_drawable ? std::optional(std::move(draft)) : std::nullopt;
}

}  // namespace boardwright
