#include "evaluators/evaluation.hpp"
