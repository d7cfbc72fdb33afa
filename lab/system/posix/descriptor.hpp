#pragma once

#include <unistd.h>
#include <utility>

namespace boardwright {

class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }

    // Negative once it is closed.
    int get() const { return number_; }
    void close() {
        if (number_ >= 0) ::close(std::exchange(number_, -1));
    }

private:
    int number_;
};

struct Channel {
    Descriptor reading;
    Descriptor writing;
};

}  // namespace boardwright
