cmake_minimum_required(VERSION 3.22)
project(PlayAGame LANGUAGES CXX)

# Boardwright is built along with this project if -DBOARDWRIGHT_GIT=URL is given, and must be installed otherwise.
if(BOARDWRIGHT_GIT)
    include(FetchContent)
    FetchContent_Declare(Boardwright GIT_REPOSITORY "${BOARDWRIGHT_GIT}" GIT_TAG HEAD)
    FetchContent_MakeAvailable(Boardwright)
else()
    find_package(Boardwright 0.1 REQUIRED)
endif()

add_executable(play_a_game main.cpp)
target_link_libraries(play_a_game PRIVATE Boardwright::Boardwright)
