#pragma once

#include "evaluators/learned/bytes.hpp"
#include "evaluators/learned/weights.hpp"

// What follows the variant's name in a weights file of format version 3.
namespace boardwright::learned {

void put_network(std::string& bytes, const Weights& weights);
// The first leaves the tables empty.
void read_architecture(ByteReader& reader, Weights& weights);
void read_network(ByteReader& reader, Weights& weights);

}  // namespace boardwright::learned
