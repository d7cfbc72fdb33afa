#include "lab/training/model.hpp"

#include <cmath>

#include <boost/container/static_vector.hpp>

namespace boardwright::training {
namespace {

using learned::hidden_units;
using learned::Layout;
using learned::Weights;
using Units = std::array<float, hidden_units>;

constexpr int most_tokens = 2 * max_board_size * max_board_size + 2 * max_kinds * learned::hand_steps;
constexpr int most_linear_places = 3 * most_tokens + (max_kinds + 1) * learned::measure_count;

float logistic(float odds) {
    return 1 / (1 + std::exp(-std::clamp(odds, -30.0F, 30.0F)));
}

// Folding in halves lets the compiler use vectors, which it may not do for a running sum.
float sum_of(Units units) {
    for (int half = hidden_units / 2; half > 0; half /= 2) {
        for (int unit = 0; unit < half; ++unit) units[unit] += units[unit + half];
    }
    return units[0];
}

}  // namespace

struct Model::TokenPlaces {
    Side side;
    bool on_board;
    int placement;
    // Its bearing on a king at the first square.
    BySide<int> bearings;
    // As it stands, and mirrored.
    std::array<BySide<int>, 2> rows;
};

// What judging an example leaves for working out its gradient.
struct Model::Pass {
    float odds = 0;
    // The shares of the early and the late weights.
    std::array<float, 2> shares{};
    BySide<boost::container::static_vector<int, most_linear_places>> linear;
    BySide<boost::container::static_vector<int, most_tokens + 1>> rows;
    BySide<Units> active{};
    BySide<Units> outputs{};
};

void Model::pair_up(auto& model, auto& weights, auto&& visit) {
    const auto scale = static_cast<float>(weights.odds_scale);
    auto value = model.values_.begin();
    for (int place = 0; auto& pair : weights.linear) {
        const float parts = place++ < classic::TermCount ? Weights::term_parts : Weights::linear_parts * scale;
        for (auto& weight : pair) visit(*value++, weight, parts);
    }
    if (!weights.has_network()) return;
    for (auto& row : weights.rows) {
        for (auto& weight : row) visit(*value++, weight, learned::full_activation);
    }
    for (auto& views : weights.outputs) {
        for (auto& row : views) {
            for (auto& weight : row) visit(*value++, weight, scale);
        }
    }
}

Model::Model(const Weights& start, bool with_network, std::uint64_t seed) : form_(start) {
    form_.source.clear();
    form_.linear.resize(form_.layout.linear_count());
    form_.rows.resize(with_network ? form_.layout.row_count() : 0);
    first_row_ = 2 * form_.linear.size();
    first_output_ = first_row_ + hidden_units * form_.rows.size();
    first_own_ = first_output_ + (with_network ? 4 * hidden_units : 0);
    first_factor_ = first_own_ + first_row_;
    ties_ = std::make_shared<const Ties>(tie_weights(form_.layout));
    values_.resize(first_factor_ + 2 * ties_->factor_count);
    gradients_ = momenta_ = variances_ = values_;
    pair_up(*this, form_, [](float& value, std::int16_t weight, float parts) { value = weight / parts; });
    origin_ = values_;
    heeded_.assign(form_.layout.measure_total(), 1);
    if (with_network && !start.has_network()) begin_network(Random(seed));
    index_tokens();
}

Weights Model::weights() const {
    Weights weights = form_;
    pair_up(*this, weights, [](float value, std::int16_t& weight, float parts) {
        weight = static_cast<std::int16_t>(std::lround(std::clamp(value * parts, -30'000.0F, 30'000.0F)));
    });
    for (int place = classic::TermCount; place < weights.layout.first_placement(); ++place) {
        if (heeded_[Layout::measure_at(place)] == 0) weights.linear[place] = {};
    }
    for (auto& views : weights.outputs) {
        for (auto& row : views) {
            for (std::int16_t& weight : row)
                weight = std::clamp<int>(weight, -learned::largest_output_weight, learned::largest_output_weight);
        }
    }
    return weights;
}

// Half the units start out in favour of their side, and half against it.
void Model::begin_network(Random random) {
    constexpr float spread = 0.06F;
    constexpr float bias = 0.3F;
    constexpr float output = 0.3F;
    for (std::size_t place = first_row_; place < first_output_; ++place)
        values_[place] = spread * (static_cast<float>(random.below(2001)) / 1000 - 1);
    for (const Side view : both_sides)
        std::fill_n(&values_[first_row_ + hidden_units * form_.layout.bias_row(view)], hidden_units, bias);
    for (int place = 0; place < 4 * hidden_units; ++place)
        values_[first_output_ + place] = (place + place / hidden_units) % 2 == 0 ? output : -output;
}

void Model::index_tokens() {
    const Layout& layout = form_.layout;
    std::vector<int> bearings;
    for (const Side king : both_sides) {
        for (const Side side : both_sides) {
            for (int index = 0; index < layout.planes() * layout.offsets(); ++index) {
                bearings.push_back(2 * layout.bearing(side, index / layout.offsets(), king,
                                                      layout.offset_at(index % layout.offsets())));
            }
        }
    }
    std::vector<TokenPlaces> tokens;
    for (int index = 0; index < layout.token_count(); ++index) {
        const learned::Token token = layout.token_at(index);
        TokenPlaces places{
            .side = token.side, .on_board = token.nth_in_hand == 0, .placement = 2 * layout.placement(token)};
        for (const Side side : both_sides) {
            const int table =
                (2 * static_cast<int>(side) + static_cast<int>(token.side)) * layout.planes() + token.plane;
            places.bearings[side] = table * layout.offsets() + layout.index_of(Offset{}) + layout.spread(token.square);
            places.rows[0][side] = first_row_ + hidden_units * layout.row_of(side, token);
            places.rows[1][side] = first_row_ + hidden_units * layout.row_of(side, layout.mirrored(token));
        }
        tokens.push_back(places);
    }
    bearings_ = std::make_shared<const std::vector<int>>(std::move(bearings));
    tokens_ = std::make_shared<const std::vector<TokenPlaces>>(std::move(tokens));
}

void Model::forward(const std::uint16_t* lists, const Example& example, bool mirrored, Pass& pass) const {
    const float early = static_cast<float>(example.phase) / classic::Tapered::full_phase;
    pass.shares = {early, 1 - early};
    for (const Side side : both_sides) {
        pass.linear[side].clear();
        pass.rows[side].assign(1, first_row_ + hidden_units * form_.layout.bias_row(side));
    }
    for (const std::uint16_t token : std::span(lists, example.token_count)) {
        const TokenPlaces& places = (*tokens_)[token];
        pass.linear[places.side].push_back(places.placement);
        for (const Side side : both_sides) {
            pass.rows[side].push_back(places.rows[mirrored ? 1 : 0][side]);
            if (places.on_board && example.kings[side] != Example::no_king)
                pass.linear[places.side].push_back((*bearings_)[places.bearings[side] - example.kings[side]]);
        }
    }
    lists += example.token_count;

    std::array<float, 2> sums{};
    for (int term = 0; term < classic::TermCount; ++term) {
        for (const int stage : {0, 1}) sums[stage] += values_[2 * Layout::term(term) + stage] * example.terms[term];
    }
    for (float& sum : sums) sum = (sum + example.score) / form_.odds_scale;
    for (const Side side : both_sides) {
        auto& places = pass.linear[side];
        std::size_t size = places.size();
        places.resize(size + example.measure_counts[side], boost::container::default_init);
        for (int left = example.measure_counts[side]; left > 0; --left, ++lists) {
            places[size] = 2 * *lists;
            size += heeded_[Layout::measure_at(*lists)];
        }
        places.resize(size);
        std::array<float, 2> own{};
        for (const int place : pass.linear[side]) own = {own[0] + values_[place], own[1] + values_[place + 1]};
        for (const int stage : {0, 1}) sums[stage] += own[stage] * sign_of(side);
    }
    pass.odds = sums[0] * pass.shares[0] + sums[1] * pass.shares[1];
    if (!form_.has_network()) return;

    Units signals{};
    for (const Side view : both_sides) {
        Units units{};
        for (const int row : pass.rows[view]) {
            for (int unit = 0; unit < hidden_units; ++unit) units[unit] += values_[row + unit];
        }
        const float* outputs = &values_[first_output_ + (view == example.turn ? 0 : hidden_units)];
        for (int unit = 0; unit < hidden_units; ++unit) {
            const float active = std::min(std::max(units[unit], 0.0F), 1.0F);
            const float output = outputs[unit] * early + outputs[2 * hidden_units + unit] * (1 - early);
            pass.active[view][unit] = active;
            pass.outputs[view][unit] = output;
            signals[unit] += active * active * output;
        }
    }
    pass.odds += sum_of(signals) * sign_of(example.turn);
}

// Of the squared error in expected points.
void Model::backward(const Example& example, const Pass& pass) {
    const float expected = logistic(pass.odds);
    const float slope = 4 * (expected - example.target) * expected * (1 - expected);
    const std::array slopes{slope * pass.shares[0], slope * pass.shares[1]};
    for (int term = 0; term < classic::TermCount; ++term) {
        const float input = static_cast<float>(example.terms[term]) / form_.odds_scale;
        for (const int stage : {0, 1}) gradients_[2 * Layout::term(term) + stage] += slopes[stage] * input;
    }
    for (const Side side : both_sides) {
        const std::array own{slopes[0] * sign_of(side), slopes[1] * sign_of(side)};
        for (const int place : pass.linear[side]) {
            gradients_[place] += own[0];
            gradients_[place + 1] += own[1];
        }
    }
    if (!form_.has_network()) return;

    const float sign = sign_of(example.turn);
    for (const Side view : both_sides) {
        float* outputs = &gradients_[first_output_ + (view == example.turn ? 0 : hidden_units)];
        const Units active = pass.active[view];
        Units inner;
        for (int unit = 0; unit < hidden_units; ++unit) {
            outputs[unit] += sign * slopes[0] * active[unit] * active[unit];
            outputs[2 * hidden_units + unit] += sign * slopes[1] * active[unit] * active[unit];
            inner[unit] = 2 * sign * slope * pass.outputs[view][unit] * (active[unit] < 1 ? active[unit] : 0);
        }
        for (const int row : pass.rows[view]) {
            float* gradients = &gradients_[row];
            for (int unit = 0; unit < hidden_units; ++unit) gradients[unit] += inner[unit];
        }
    }
}

double Model::score(const ExamplePool& pool, const Example& example) const {
    Pass pass;
    forward(pool.lists_of(example), example, false, pass);
    return pass.odds * form_.odds_scale;
}

void Model::improve(const ExamplePool& pool, int count, float rate, Random& random) {
    const std::span<const Example> examples = pool.examples();
    // Examples lie all over the memory, so each is sent for well before its turn, and then its lists.
    constexpr int lead = 8;
    std::array<const Example*, lead> coming{};
    for (const Example*& example : coming) example = &random.pick(examples);
    Pass pass;
    for (int turn = 0; turn < count; ++turn) {
        const Example& example = *std::exchange(coming[turn % lead], &random.pick(examples));
        __builtin_prefetch(coming[turn % lead]);
        __builtin_prefetch(&coming[turn % lead]->turn);
        const std::uint16_t* lists = pool.lists_of(*coming[(turn + lead / 2) % lead]);
        for (int line = 0; line < 5; ++line) __builtin_prefetch(lists + 32 * line);
        forward(pool.lists_of(example), example, form_.layout.symmetry.mirror && turn % 2 == 0, pass);
        backward(example, pass);
    }
    step(count, rate, static_cast<float>(examples.size()));
}

void Model::step(int count, float rate, float evidence) {
    // Each weight is pulled toward its origin as hard as by so many examples, which more examples overcome.
    constexpr float row_caution = 35;
    constexpr float output_caution = 5;
    constexpr float table_caution = 180;
    // An early weight and its late one are also pulled toward each other.
    constexpr float stage_caution = 50;
    constexpr float table_pace = 0.3F;

    ++steps_;
    gather_gradients();
    for (std::size_t place = first_own_; place < values_.size(); place += 2) {
        const float gap = stage_caution / evidence * count * (values_[place] - values_[place + 1]);
        gradients_[place] += gap;
        gradients_[place + 1] -= gap;
    }
    descend(first_row_, first_output_, rate, row_caution / evidence, count);
    descend(first_output_, first_own_, rate, output_caution / evidence, count);
    descend(first_own_, values_.size(), rate * table_pace, table_caution / evidence, count);
    compose();
}

void Model::gather_gradients() {
    for (const Ties::Link& link : ties_->links) {
        for (const int stage : {0, 1})
            gradients_[first_factor_ + 2 * link.factor + stage] += link.share * gradients_[2 * link.place + stage];
    }
    std::copy_n(gradients_.begin(), first_row_, &gradients_[first_own_]);
    std::fill_n(gradients_.begin(), first_row_, 0);
}

void Model::compose() {
    for (std::size_t place = 0; place < first_row_; ++place)
        values_[place] = origin_[place] + values_[first_own_ + place];
    for (const Ties::Link& link : ties_->links) {
        for (const int stage : {0, 1})
            values_[2 * link.place + stage] += link.share * values_[first_factor_ + 2 * link.factor + stage];
    }
}

void Model::descend(std::size_t begin, std::size_t end, float rate, float caution, int count) {
    constexpr float momentum_kept = 0.9F;
    constexpr float variance_kept = 0.998F;
    // Far above the range in which floating point turns slow, and far below any real gradient.
    constexpr float tiny = 1e-12F;
    constexpr float least_spread = 1e-5F;
    const float stride = rate * std::sqrt(1 - std::pow(variance_kept, steps_)) / (1 - std::pow(momentum_kept, steps_));
    const float share = 1.0F / count;
    for (std::size_t place = begin; place < end; ++place) {
        const float gradient = gradients_[place] * share + caution * (values_[place] - origin_[place]) + tiny;
        gradients_[place] = 0;
        momenta_[place] = momentum_kept * momenta_[place] + (1 - momentum_kept) * gradient;
        variances_[place] =
            variance_kept * variances_[place] + (1 - variance_kept) * (gradient * gradient + tiny * tiny);
        values_[place] -= stride * momenta_[place] / (std::sqrt(variances_[place]) + least_spread);
    }
}

void Model::choose_measures(const ExamplePool& pool, int kept) {
    constexpr int draws = 20'000;
    std::vector<double> sums(heeded_.size());
    std::vector<double> spreads(heeded_.size());
    double total = 0;
    Random random(1);
    Pass pass;
    std::vector<float> effects;
    for (int draw = 0; draw < draws; ++draw) {
        const Example& example = random.pick(pool.examples());
        forward(pool.lists_of(example), example, false, pass);
        effects.assign(heeded_.size(), 0);
        for (const Side side : both_sides) {
            for (const int place : pass.linear[side]) {
                if (place >= 2 * form_.layout.first_placement()) continue;
                effects[Layout::measure_at(place / 2)] +=
                    (values_[place] * pass.shares[0] + values_[place + 1] * pass.shares[1]) * sign_of(side);
            }
        }
        // Only open positions matter.
        const double doubt = logistic(pass.odds) * logistic(-pass.odds);
        total += doubt;
        for (std::size_t measure = 0; measure < effects.size(); ++measure) {
            sums[measure] += doubt * effects[measure];
            spreads[measure] += doubt * effects[measure] * effects[measure];
        }
    }
    for (std::size_t measure = 0; measure < sums.size(); ++measure)
        spreads[measure] -= sums[measure] * sums[measure] / total;
    std::vector<double> ranked = spreads;
    std::ranges::sort(ranked, std::greater());
    const double bar =
        ranked[std::min<std::size_t>(form_.layout.symmetry.colours ? kept : 2 * kept, ranked.size() - 1)];
    std::ranges::transform(spreads, heeded_.begin(), [&](double spread) { return spread > std::max(bar, 0.0); });
}

void Model::average(std::span<Model> models) {
    std::vector<float>& mean = models.front().values_;
    for (const Model& model : models.subspan(1)) std::ranges::transform(mean, model.values_, mean.begin(), std::plus());
    for (float& value : mean) value /= static_cast<float>(models.size());
    for (Model& model : models.subspan(1)) model.values_ = mean;
}

}  // namespace boardwright::training
