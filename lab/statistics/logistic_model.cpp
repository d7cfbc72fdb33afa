#include "lab/statistics/logistic_model.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace boardwright {
namespace {

using Vector = LogisticModel::Vector;

double logistic(double edge) {
    return 1 / (1 + std::exp(-edge));
}

double log_logistic(double edge) {
    return std::min(edge, 0.0) - std::log1p(std::exp(-std::abs(edge)));
}

double dot(const Vector& left, const Vector& right) {
    return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

void add_scaled(Vector& sum, double factor, const Vector& term) {
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * term[i];
}

void add_to_seats(Vector& sum, const LogisticModel::Seats& seats, double amount) {
    sum[seats.first] += amount;
    sum[seats.second] -= amount;
    sum[seats.advantage] += amount;
}

double largest_from(const Vector& vector, std::size_t first) {
    double largest = 0;
    for (std::size_t i = first; i < vector.size(); ++i) largest = std::max(largest, std::abs(vector[i]));
    return largest;
}

}  // namespace

LogisticModel::LogisticModel(std::vector<Encounter> encounters, std::vector<bool> held)
    : encounters_(std::move(encounters)), held_(std::move(held)), x_(held_.size()) {}

double LogisticModel::expected(const Seats& seats) const {
    return logistic(seats.edge(x_));
}

double LogisticModel::log_likelihood(const Vector& x) const {
    double sum = 0;
    for (const auto& [seats, won, lost] : encounters_) {
        sum += won * log_logistic(seats.edge(x)) + lost * log_logistic(-seats.edge(x));
    }
    return sum;
}

void LogisticModel::clear_held(Vector& vector) const {
    for (std::size_t i = 0; i < vector.size(); ++i) {
        if (held_[i]) vector[i] = 0;
    }
}

// Sets the weights and the diagonal for the present estimate, and gives the gradient.
Vector LogisticModel::linearise() {
    Vector gradient(x_.size());
    diagonal_.assign(x_.size(), 0);
    weights_.clear();
    for (const auto& [seats, won, lost] : encounters_) {
        const double win = logistic(seats.edge(x_));
        const double loss = logistic(-seats.edge(x_));
        add_to_seats(gradient, seats, won * loss - lost * win);
        weights_.push_back((won + lost) * win * loss);
        for (const int unknown : {seats.first, seats.second, seats.advantage}) diagonal_[unknown] += weights_.back();
    }
    return gradient;
}

Vector LogisticModel::times_information(const Vector& direction) const {
    Vector product(x_.size());
    for (std::size_t i = 0; i < encounters_.size(); ++i) {
        add_to_seats(product, encounters_[i].seats, weights_[i] * encounters_[i].seats.edge(direction));
    }
    clear_held(product);
    return product;
}

// Conjugate gradients, scaled by the diagonal. `target` becomes the residual.
Vector LogisticModel::solve(Vector target, double tolerance) const {
    constexpr int most_steps = 1000;
    const auto scaled = [this](Vector vector) {
        for (std::size_t i = 0; i < vector.size(); ++i) vector[i] = diagonal_[i] > 0 ? vector[i] / diagonal_[i] : 0;
        return vector;
    };
    clear_held(target);
    Vector solution(x_.size());
    Vector direction = scaled(target);
    double misfit = dot(target, direction);
    const double enough = misfit * tolerance * tolerance;
    for (int step = 0; step < most_steps && misfit > enough; ++step) {
        const Vector product = times_information(direction);
        const double curvature = dot(direction, product);
        if (curvature <= 0) break;
        add_scaled(solution, misfit / curvature, direction);
        add_scaled(target, -misfit / curvature, product);
        Vector next = scaled(target);
        const double next_misfit = dot(target, next);
        add_scaled(next, next_misfit / misfit, direction);
        direction = std::move(next);
        misfit = next_misfit;
    }
    return solution;
}

void LogisticModel::maximise(int first_watched, double runaway) {
    constexpr int most_steps = 100;
    constexpr double step_tolerance = 1e-4;
    constexpr double settled = 1e-7;
    constexpr double rounding = 1e-12;
    for (int round = 0; round < most_steps && largest_from(x_, first_watched) <= runaway; ++round) {
        const Vector step = solve(linearise(), step_tolerance);
        const double floor = log_likelihood(x_) * (1 + rounding);
        const Vector start = x_;
        const double length = largest_from(step, 0);
        double share = 1;
        add_scaled(x_, share, step);
        while (log_likelihood(x_) < floor && share * length > settled) {
            share /= 2;
            x_ = start;
            add_scaled(x_, share, step);
        }
        if (share * length <= settled) break;
    }
    linearise();
}

}  // namespace boardwright
