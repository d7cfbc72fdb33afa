#pragma once

#include "evaluators/learned/bytes.hpp"
#include "evaluators/learned/weights.hpp"

// What follows the variant's name in a weights file of format version 1 or 2.
namespace boardwright::learned::corrections {

void put_corrections(std::string& bytes, const Weights& weights);
void read_corrections(ByteReader& reader, Weights& weights);

}  // namespace boardwright::learned::corrections
