#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "frontends/web/roster.hpp"
#include "frontends/web/workbench.hpp"

namespace boardwright::web {

// What the command line asks for.
struct Launch {
    // A built-in name or a path, and a position of it.
    std::string variant;
    Game game;
    // Whether the position was asked for, and so is opened rather than the browser's last game.
    bool insists = false;
    std::vector<std::string> players;
    // Tells the page a reload from a new run, whose command line it has yet to follow. Empty for a random one.
    std::string run;
};

// The other end of a request.
struct Caller {
    // Set once the answer is no longer wanted, or has taken too long.
    const std::atomic<bool>& stop;
    // Takes a line of JSON. The calls may come from several threads, one at a time.
    std::function<void(std::string)> send;
};

// Answers the page's questions (assets/api.d.ts). It knows nothing of HTTP and keeps no game: each request brings its
// own. Once made, it opens no file and starts no program.
class Api {
public:
    explicit Api(Launch launch);

    // Sends any number of {"progress": ...} and then {"answer": ...} or {"problems": [...]}. Any thread may call it.
    void answer(std::string_view route, std::string_view body, const Caller& caller) const;

private:
    class Request;

    Launch launch_;
    VariantShelf shelf_;
    std::string given_text_;
    Roster roster_;
};

}  // namespace boardwright::web
