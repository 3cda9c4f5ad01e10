set(without_cuda "${SOURCE_DIR}/ci/cells/without-cuda")
execute_process(COMMAND unshare --mount true RESULT_VARIABLE refused ERROR_QUIET)
if(refused OR EXISTS /usr/bin/nvcc OR EXISTS /usr/include/nccl.h)
  skip("no mount namespace can be made here, or CUDA is part of /usr")
endif()
set(ENV{PATH} /usr/local/cuda/bin:/usr/local/bin:/usr/bin:/bin)
run(EXIT 127 "${without_cuda}" sh -c "command -v nvcc || exit 127")

# A copy that it does not know how to hide stops it.
file(WRITE "${WORK}/include/nccl.h" "")
file(WRITE "${WORK}/inside.sh" "mount --bind include /usr/include && exec \"$1\" true\n")
run(EXIT 78 unshare --mount sh inside.sh "${without_cuda}")
expect_in("${ERRORS}" "cannot hide" /usr/include/nccl.h)
