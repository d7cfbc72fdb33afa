#include "frontends/web/server.hpp"

#include <algorithm>
#include <condition_variable>
#include <future>
#include <httplib.h>
#include <mutex>
#include <optional>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "core/support/strings.hpp"
#include "frontends/web/assets.hpp"
#include "lab/system/sockets.hpp"

namespace boardwright::web {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr std::int64_t max_request_bytes = 1 << 20;
constexpr std::chrono::minutes longest_request{5};
constexpr Milliseconds heartbeat{100};

struct Refusal {
    int status = 0;
    std::string reason;
};

// Any port will do, as a tunnel may change it. The name is what tells us from a site that has pointed its own here.
bool names_this_machine(std::string_view host) {
    const std::size_t colon = host.rfind(':');
    if (colon != std::string_view::npos && parse_integer(host.substr(colon + 1))) host = host.substr(0, colon);
    return host == loopback || host == "[::1]" || equal_ignoring_case(host, "localhost");
}

// Judges a request by its headers, before its body is read.
std::optional<Refusal> screen(const httplib::Request& request) {
    const std::string host = request.get_header_value("Host");
    if (!names_this_machine(host)) return Refusal{403, "this server answers only to localhost and 127.0.0.1"};
    if (request.has_header("Origin") && !equal_ignoring_case(request.get_header_value("Origin"), "http://" + host)) {
        return Refusal{403, "this server answers only to its own page"};
    }
    if (request.method == "GET" || request.method == "HEAD") return std::nullopt;
    if (request.method != "POST") return Refusal{405, "only GET and POST are served"};
    // No form can send these types, and no other site can without asking first.
    const std::string type = request.path == "/internal/decode" ? "application/octet-stream" : "application/json";
    if (!request.get_header_value("Content-Type").starts_with(type)) {
        return Refusal{415, "this request must be " + type};
    }
    const auto length = parse_integer(request.get_header_value("Content-Length"));
    if (!length || *length < 0 || request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding")) {
        return Refusal{411, "a request must state its length, and come neither in chunks nor compressed"};
    }
    if (*length > max_request_bytes) {
        return Refusal{413, fmt::format("a request may have at most {} bytes", max_request_bytes)};
    }
    return std::nullopt;
}

void refuse(httplib::Response& response, const Refusal& refusal) {
    response.status = refusal.status;
    response.set_content(refusal.reason, "text/plain");
}

void send_asset(std::string_view path, httplib::Response& response) {
    const std::optional<Asset> asset = find_asset(path);
    if (!asset) return refuse(response, {404, "there is no such page"});
    // Unlike set_content, this does not compress, which on loopback only takes time.
    response.set_content_provider(
        asset->text.size(), asset->media_type,
        [text = asset->text](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
            return offset < text.size() && sink.write(text.data() + offset, std::min(length, text.size() - offset));
        });
}

// Carries lines from the thread that works on a request to the thread that holds its connection.
class Outbox {
public:
    void add(std::string_view line, bool last = false) {
        const std::scoped_lock lock(mutex_);
        text_.append(line) += '\n';
        closed_ = last;
        changed_.notify_one();
    }

    // Waits a heartbeat at most, and gives a blank line if nothing came: only a write shows that a browser has left.
    std::pair<std::string, bool> take() {
        std::unique_lock lock(mutex_);
        if (!changed_.wait_for(lock, heartbeat, [&] { return !text_.empty(); })) return {"\n", false};
        return {std::exchange(text_, {}), closed_};
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::string text_;
    bool closed_ = false;
};

// The work is stopped if the browser leaves, if it takes too long, or if the server is closing.
bool stream_answer(const Api& api, const std::string& route, const std::string& body, const std::atomic<bool>& closing,
                   httplib::DataSink& sink) {
    const auto deadline = std::chrono::steady_clock::now() + longest_request;
    std::atomic<bool> stop = false;
    Outbox outbox;
    // Its end waits for the answer to stop.
    [[maybe_unused]] const auto work = std::async(std::launch::async, [&] {
        api.answer(route, body, {stop, [&](const std::string& line) { outbox.add(line); }});
        outbox.add("", true);
    });
    while (true) {
        const auto [text, last] = outbox.take();
        const bool heard = sink.write(text.data(), text.size());
        stop = !heard || closing || std::chrono::steady_clock::now() > deadline;
        if (!heard) return false;
        if (last) break;
    }
    sink.done();
    return true;
}

void add_routes(httplib::Server& server, const Api& api, const std::atomic<bool>& closing) {
    using Handling = httplib::Server::HandlerResponse;
    server.set_default_headers(
        {{"Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
         {"Cross-Origin-Resource-Policy", "same-origin"},
         {"X-Content-Type-Options", "nosniff"},
         {"Cache-Control", "no-store"}});
    server.set_pre_routing_handler([](const httplib::Request& request, httplib::Response& response) {
        if (const auto refusal = screen(request)) {
            refuse(response, *refusal);
        } else if (request.method == "POST") {
            return Handling::Unhandled;
        } else {
            send_asset(request.path.starts_with('/') ? request.path : "/" + request.path, response);
        }
        return Handling::Handled;
    });
    server.Post("/internal/([a-z]{1,20})", [&](const httplib::Request& request, httplib::Response& response) {
        response.set_chunked_content_provider(
            "application/x-ndjson",
            [&api, &closing, route = request.matches.str(1), body = request.body](
                std::size_t, httplib::DataSink& sink) { return stream_answer(api, route, body, closing, sink); });
    });
}

int bind_loopback(httplib::Server& server, int port) {
    SocketHandle listener = -1;
    // The library's default would let two servers share a port.
    server.set_socket_options([&listener](SocketHandle socket) { keep_port_to_itself(listener = socket); });
    const int bound = port == 0 ? server.bind_to_any_port(loopback) : server.bind_to_port(loopback, port) ? port : -1;
    const std::error_code cause = socket_error();
    server.set_socket_options(nullptr);
    if (bound < 0) {
        throw std::runtime_error(
            fmt::format("cannot listen on port {}: {}; --port chooses another", port, cause.message()));
    }
    // Its queue of five connections is shorter than a browser's first burst.
    lengthen_queue(listener);
    return bound;
}

}  // namespace

void serve(const Api& api, int port, const std::atomic<bool>& stop, const std::function<void(int port)>& on_listening) {
    constexpr std::size_t requests_at_once = 16;
    constexpr time_t idle_seconds = 2;
    httplib::Server server;
    server.new_task_queue = [] { return new httplib::ThreadPool(requests_at_once); };
    // One request to a connection, so that the unread body of a refused one is never taken for the next.
    server.set_keep_alive_max_count(1);
    server.set_keep_alive_timeout(idle_seconds);
    server.set_payload_max_length(max_request_bytes);
    server.set_tcp_nodelay(true);
    add_routes(server, api, stop);
    on_listening(bind_loopback(server, port));

    auto listening = std::async(std::launch::async, [&] { return server.listen_after_bind(); });
    bool told_to_stop = false;
    while (listening.wait_for(heartbeat) == std::future_status::timeout) {
        if (stop && server.is_running() && !std::exchange(told_to_stop, true)) server.stop();
    }
    if (!listening.get()) throw std::runtime_error("the server can no longer accept connections");
}

}  // namespace boardwright::web
