#include "lab/system/sockets.hpp"

#include <winsock2.h>

#include "lab/system/windows/handle.hpp"

namespace boardwright {

void keep_port_to_itself(SocketHandle socket) {
    const BOOL on = TRUE;
    ::setsockopt(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&on), sizeof on);
}

void lengthen_queue(SocketHandle socket) {
    ::listen(socket, SOMAXCONN);
}

std::error_code socket_error() {
    return windows_error(::WSAGetLastError());
}

}  // namespace boardwright
