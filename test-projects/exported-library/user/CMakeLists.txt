cmake_minimum_required(VERSION 3.20)
project(user CXX)

find_package(shapes REQUIRED)

add_executable(user main.cpp)
target_link_libraries(user PRIVATE shapes::shapes)
