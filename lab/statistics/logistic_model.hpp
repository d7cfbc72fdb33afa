#pragma once

#include <vector>

namespace boardwright {

// The likelihood behind ratings, in natural units: in an encounter, the first mover expects the logistic function of
// x[first] - x[second] + x[advantage]. No matrix is stored, so the work grows with the encounters alone.
class LogisticModel {
public:
    using Vector = std::vector<double>;

    // Indices of unknowns.
    struct Seats {
        int first = 0;
        int second = 0;
        int advantage = 0;

        double edge(const Vector& x) const { return x[first] - x[second] + x[advantage]; }
    };

    struct Encounter {
        Seats seats;
        // The points of the first mover, and of the second.
        double won = 0;
        double lost = 0;
    };

    // An unknown that is `held` stays at 0.
    LogisticModel(std::vector<Encounter> encounters, std::vector<bool> held);

    // Newton's method. It stops early once an unknown from `first_watched` on passes `runaway`.
    void maximise(int first_watched, double runaway);

    const Vector& estimate() const { return x_; }
    double expected(const Seats& seats) const;
    // The diagonal of the information matrix H at the estimate, and the solution w of H w = `target`.
    const Vector& information() const { return diagonal_; }
    Vector solve(Vector target, double tolerance) const;

private:
    double log_likelihood(const Vector& x) const;
    Vector linearise();
    Vector times_information(const Vector& direction) const;
    void clear_held(Vector& vector) const;

    std::vector<Encounter> encounters_;
    std::vector<bool> held_;
    Vector x_;
    // What each encounter adds to H.
    Vector weights_;
    Vector diagonal_;
};

}  // namespace boardwright
