#include "frontends/cli/proof_options.hpp"

#include <fmt/format.h>

#include "frontends/cli/interrupt.hpp"
#include "lab/questions/proofs/solving.hpp"
#include "lab/system/cores.hpp"

namespace boardwright::cli {

Options resource_options() {
    return {{"concurrency", "N", "threads to use (default: one for each core)"},
            {"memory", "MB", "the most memory to use (default: half of the machine's)"}};
}

proof::Resources read_resources(const Arguments& arguments, ProgressBar& status) {
    proof::Resources resources = proof_resources(arguments.integer("concurrency", 1, max_concurrency),
                                                 arguments.integer("memory", 1, most_proof_megabytes));
    resources.stop = &catch_interrupts();
    resources.on_progress = [&status](const std::string& task, std::uint64_t nodes) {
        status.say([&] { return fmt::format("{:.1f} million nodes  {}", static_cast<double>(nodes) / 1e6, task); });
    };
    return resources;
}

}  // namespace boardwright::cli
