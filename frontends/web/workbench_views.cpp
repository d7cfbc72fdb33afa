#include "frontends/web/workbench_views.hpp"

#include "frontends/web/workbench.hpp"
#include "lab/report/board_json.hpp"
#include "lab/report/rules_json.hpp"
#include "variants/authoring/refit.hpp"
#include "variants/authoring/schema.hpp"
#include "variants/authoring/sketch.hpp"
#include "variants/loader.hpp"

namespace boardwright::web {
namespace {

void add_picture(Json& view, const Variant& variant, std::size_t setup) {
    view["variant"] = rules_json(variant);
    view["start"] = placement_json(
        variant, setup < variant.setups.size() ? parse_fen(variant, variant.setups[setup].fen) : Diagram());
}

}  // namespace

Json variant_schema_view() {
    return Json::parse(config_schema({.name = "variant", .keys = variant_keys()}));
}

Json outline_view(std::string_view text, std::size_t setup) {
    Problems problems;
    Node inherited;
    Node config = read_written_config(text, problems, &inherited);
    Json view{{"config", config.json()},
              {"inherited", inherited.json()},
              {"problems", Json::array()},
              {"variant", nullptr},
              {"start", nullptr}};
    try {
        add_picture(view, build_written_variant(config, problems).variant(), setup);
    } catch (const InputError& error) {
        view["problems"] = problems_view(error.problems());
        if (const auto sketch = sketch_variant(config)) add_picture(view, sketch->variant, setup);
    }
    return view;
}

Json refitted_setups_view(const Json& request) {
    const auto sketch_of = [&](const char* key) {
        Problems told_by_the_outline;
        return sketch_variant(read_written_config(request.at(key).get<std::string>(), told_by_the_outline));
    };
    auto fens = request.at("fens").get<std::vector<std::string>>();
    const std::optional<Draft> before = sketch_of("before");
    const std::optional<Draft> after = sketch_of("after");
    if (before && after) {
        for (std::string& fen : fens) fen = refit_setup(fen, *before, *after);
    }
    return fens;
}

}  // namespace boardwright::web
