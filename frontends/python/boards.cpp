#include "boards.hpp"

#include <algorithm>
#include <cmath>

namespace boardwright::python {
namespace {

class PythonEvaluator final : public v1::Evaluator {
public:
    PythonEvaluator(pybind11::handle score, v1::Variant variant) : score_(score), variant_(std::move(variant)) {}

    int score(const v1::Position& position) override {
        constexpr double most_pawns = 10'000;
        const pybind11::gil_scoped_acquire gil;
        const pybind11::object board = pybind11::cast(Board{&position, &variant_});
        const std::unique_ptr<Board, void (*)(Board*)> loan(board.cast<Board*>(), [](Board* lent) { *lent = {}; });
        return static_cast<int>(std::lround(100 * std::clamp(score_(board).cast<double>(), -most_pawns, most_pawns)));
    }

private:
    pybind11::handle score_;
    v1::Variant variant_;
};

}  // namespace

const v1::Position& Board::now() const {
    if (position == nullptr)
        throw v1::Error("an evaluator's position lasts only until it returns; keep its fen instead");
    return *position;
}

v1::Library::MakeEvaluator evaluator_calling(pybind11::handle score) {
    return [score](const v1::Variant& variant) { return std::make_unique<PythonEvaluator>(score, variant); };
}

}  // namespace boardwright::python
