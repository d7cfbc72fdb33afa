#pragma once

#include <atomic>
#include <functional>

#include "frontends/web/api.hpp"

namespace boardwright::web {

// Serves the page and `api` on 127.0.0.1 until `stop` is set. Port 0 stands for any free one, and `on_listening` hears
// which it is. Throws std::runtime_error if the port cannot be had.
void serve(const Api& api, int port, const std::atomic<bool>& stop, const std::function<void(int port)>& on_listening);

}  // namespace boardwright::web
