#include "frontends/cli/command.hpp"

int main(int argc, char** argv) {
    return boardwright::cli::run({argv + 1, argv + argc});
}
