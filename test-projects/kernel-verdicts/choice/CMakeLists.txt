cmake_minimum_required(VERSION 3.20)
project(choice CXX)

# The test reads the architectures from the report.
find_package(GpuStack REQUIRED)
