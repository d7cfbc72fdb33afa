#include "lab/statistics/sample.hpp"

#include <numeric>

namespace boardwright {

double Sample::size() const {
    return std::accumulate(counts.begin(), counts.end(), 0.0);
}

double Sample::mean() const {
    double sum = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) sum += counts[i] * score_of(i);
    return sum / size();
}

double Sample::variance() const {
    const double centre = mean();
    double sum = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) sum += counts[i] * (score_of(i) - centre) * (score_of(i) - centre);
    return sum / size();
}

}  // namespace boardwright
