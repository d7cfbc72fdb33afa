cmake_minimum_required(VERSION 3.22)
project(OwnRules LANGUAGES CXX)

find_package(Boardwright 0.1 REQUIRED)

add_executable(own_rules main.cpp)
target_link_libraries(own_rules PRIVATE Boardwright::Boardwright)
