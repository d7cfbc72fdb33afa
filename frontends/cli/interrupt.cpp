#include "frontends/cli/interrupt.hpp"

#include "lab/system/this_process.hpp"

namespace boardwright::cli {

const std::atomic<bool>& catch_interrupts() {
    return flag_interruptions(Interruptions::All);
}

std::atomic<bool>& catch_ctrl_c() {
    return flag_interruptions(Interruptions::CtrlC);
}

}  // namespace boardwright::cli
