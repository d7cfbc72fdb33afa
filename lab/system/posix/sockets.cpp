#include "lab/system/sockets.hpp"

#include <cerrno>
#include <sys/socket.h>

namespace boardwright {

void keep_port_to_itself(SocketHandle socket) {
    const int on = 1;
    ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
}

void lengthen_queue(SocketHandle socket) {
    ::listen(socket, SOMAXCONN);
}

std::error_code socket_error() {
    return {errno, std::generic_category()};
}

}  // namespace boardwright
