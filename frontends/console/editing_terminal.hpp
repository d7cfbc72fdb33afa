#pragma once

#include <atomic>
#include <memory>

#include "frontends/console/terminal.hpp"

namespace boardwright::console {

// A terminal with editing keys and a history. Null where the system gives those to a plain one.
std::unique_ptr<Terminal> open_editing_terminal(std::atomic<bool>& interrupted);

}  // namespace boardwright::console
