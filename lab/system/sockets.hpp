#pragma once

#include <cstdint>
#include <system_error>

namespace boardwright {

using SocketHandle = std::intptr_t;

// Before binding: no second server may share the port, but one that has just ended does not hold it.
void keep_port_to_itself(SocketHandle socket);

// After binding: lets as many connections wait as the system allows.
void lengthen_queue(SocketHandle socket);

// Why this thread's last call on a socket failed.
std::error_code socket_error();

}  // namespace boardwright
