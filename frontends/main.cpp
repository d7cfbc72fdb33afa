#include "frontends/cli/command.hpp"
#include "lab/system/streams.hpp"

int main(int argc, char** argv) {
    boardwright::prepare_standard_streams();
    return boardwright::cli::run({argv + 1, argv + argc});
}
