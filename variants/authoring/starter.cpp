#include "variants/authoring/starter.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/support/json/layout.hpp"

namespace boardwright {

std::string starter_text(const std::string& name, const std::string& parent, const Node& config,
                         const Variant& variant) {
    // The board and the setups are spelt out because they are what an author changes first.
    return lay_out_json({{"name", name},
                         {"extends", parent},
                         {"description", fmt::format("A variant of {}.", variant.name)},
                         {"board", {{"width", variant.shape.width}, {"height", variant.shape.height}}},
                         {"pieces", nlohmann::ordered_json::object()},
                         {"setups", nlohmann::ordered_json::parse(config.find("setups")->json())},
                         {"rules", nlohmann::ordered_json::object()}});
}

std::string spelt_out_starter_text(const std::string& name, const Node& config, const Variant& variant) {
    nlohmann::ordered_json starter{{"name", name}, {"description", fmt::format("A variant of {}.", variant.name)}};
    for (const char* key : {"board", "pieces", "setups", "rules"}) {
        if (const Node* value = config.find(key)) starter[key] = nlohmann::ordered_json::parse(value->json());
    }
    return lay_out_json(starter);
}

}  // namespace boardwright
