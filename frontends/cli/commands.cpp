#include "frontends/cli/command.hpp"

// The commands, in the order of --help. Each NAME is defined by NAME_command() in commands/NAME.cpp.
#define BOARDWRIGHT_COMMANDS(COMMAND) \
    COMMAND(list)                     \
    COMMAND(new)                      \
    COMMAND(check)                    \
    COMMAND(show)                     \
    COMMAND(schema)                   \
    COMMAND(perft)                    \
    COMMAND(eval)                     \
    COMMAND(analyse)                  \
    COMMAND(solve)                    \
    COMMAND(tablebase)                \
    COMMAND(puzzles)                  \
    COMMAND(play)                     \
    COMMAND(serve)                    \
    COMMAND(publish)                  \
    COMMAND(tournament)               \
    COMMAND(merge)                    \
    COMMAND(compare)                  \
    COMMAND(tune)                     \
    COMMAND(train)                    \
    COMMAND(balance)                  \
    COMMAND(sweep)                    \
    COMMAND(replay)                   \
    COMMAND(annotate)                 \
    COMMAND(export)                   \
    COMMAND(diagram)                  \
    COMMAND(ratings)                  \
    COMMAND(suite)                    \
    COMMAND(import)                   \
    COMMAND(uci)                      \
    COMMAND(xboard)                   \
    COMMAND(bench)                    \
    /* end of the list */

namespace boardwright::cli {

#define BOARDWRIGHT_DECLARE(name) Command name##_command();
BOARDWRIGHT_COMMANDS(BOARDWRIGHT_DECLARE)
#undef BOARDWRIGHT_DECLARE

std::vector<Command> all_commands() {
#define BOARDWRIGHT_CALL(name) name##_command(),
    return {BOARDWRIGHT_COMMANDS(BOARDWRIGHT_CALL)};
#undef BOARDWRIGHT_CALL
}

}  // namespace boardwright::cli
