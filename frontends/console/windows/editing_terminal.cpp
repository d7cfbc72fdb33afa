#include "frontends/console/editing_terminal.hpp"

namespace boardwright::console {

// The console of Windows edits and remembers lines itself.
std::unique_ptr<Terminal> open_editing_terminal(std::atomic<bool>& /*interrupted*/) {
    return nullptr;
}

}  // namespace boardwright::console
