# Installs the package and moves it, so that every test also shows that it is relocatable. Then
# learns where this machine's own CUDA stack is.

file(REMOVE_RECURSE "${PREFIX}")
run("${CMAKE_COMMAND}" --install "${PACKAGE_BINARY_DIR}" --prefix "${WORK}/first")
file(RENAME "${WORK}/first" "${PREFIX}")

write_real_stack("${TESTS_BINARY_DIR}/real_stack.cmake")
