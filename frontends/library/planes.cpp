#include "frontends/library/planes.hpp"

#include <fmt/format.h>

namespace boardwright::api {

std::vector<std::string> names_of(const std::vector<Plane>& planes) {
    std::vector<std::string> names;
    names.reserve(planes.size());
    for (const Plane& plane : planes) names.push_back(fmt::format("{}{}{}", plane.side, plane.subject, plane.suffix));
    return names;
}

std::vector<float> numbers_of(const std::vector<Plane>& planes, const Shape& shape) {
    const int area = shape.width * shape.height;
    std::vector<float> numbers(planes.size() * area);
    for (std::size_t index = 0; index < planes.size(); ++index) {
        if (planes[index].value == 0) continue;
        for (const int cell : planes[index].squares) {
            const Square square = Square::from_index(cell);
            numbers[index * area + square.rank * shape.width + square.file] = planes[index].value;
        }
    }
    return numbers;
}

}  // namespace boardwright::api
