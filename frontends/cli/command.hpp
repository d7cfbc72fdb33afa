#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace boardwright::cli {

enum ExitStatus { Done = 0, Failure = 1, BadInput = 2, Interrupted = 130 };

struct Option {
    // "depth", or "variant,v" with a short form.
    std::string name;
    // What --help calls its value; empty for a switch.
    std::string value;
    std::string help;
    bool repeats = false;

    std::string long_name() const { return name.substr(0, name.find(',')); }
};

using Options = std::vector<Option>;

Options operator+(Options left, const Options& right);

// A parsed command line. A value of the wrong form throws InputError, naming the flag.
class Arguments {
public:
    using Values = std::map<std::string, std::vector<std::string>, std::less<>>;

    Arguments(Values values, std::vector<std::string> operands)
        : values_(std::move(values)), operands_(std::move(operands)) {}

    bool has(std::string_view name) const { return values_.contains(name); }
    bool json() const { return has("json"); }
    std::optional<std::string> text(std::string_view name) const;
    std::string required(std::string_view name) const;
    std::vector<std::string> all(std::string_view name) const;
    std::optional<std::int64_t> integer(std::string_view name, std::int64_t least, std::int64_t most) const;
    std::optional<double> number(std::string_view name, double least, double most) const;
    const std::vector<std::string>& operands() const { return operands_; }

private:
    Values values_;
    std::vector<std::string> operands_;
};

// A subcommand. Each also takes --help and --json.
struct Command {
    struct Operands {
        // As --help shows them, such as "FILE...".
        std::string usage;
        std::size_t least = 0;
        std::size_t most = 0;
    };

    std::string name;
    std::string summary;
    // Without the program's name.
    std::string example;
    Operands operands;
    Options options;
    // Throws InputError for bad input.
    ExitStatus (*run)(const Arguments&) = nullptr;

    Options all_options() const {
        return options + Options{{"json", "", "print one JSON document"}, {"help,h", "", "show this help"}};
    }
};

std::vector<Command> all_commands();

// Runs a whole command line, less the program's name, and reports what goes wrong.
ExitStatus run(const std::vector<std::string>& words);

}  // namespace boardwright::cli
