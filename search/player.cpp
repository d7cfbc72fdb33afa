#include "search/player.hpp"
