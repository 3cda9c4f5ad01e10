# Stands for a kind of code that this toolkit cannot build for this GPU.
cmake_minimum_required(VERSION 3.20)
include("${CMAKE_CURRENT_LIST_DIR}/../cmake/testing.cmake")

skip("${REASON}")
