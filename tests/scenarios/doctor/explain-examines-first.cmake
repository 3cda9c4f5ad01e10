run_ldconfig()
stand_in_nccl("${SITE}/nvidia/nccl" 2.29.3 WHEEL CUDA 12.4)
set(nccl nvidia/nccl/lib/libnccl.so.2)
stand_in_package(nvidia-nccl-cu12 2.29.3 FILES ${nccl})
stand_in_bare_torch("")
stand_in_binary("${SITE}/torch/lib/libtorch_cuda.so" CODE sm_80 LINK "${SITE}/${nccl}" "-Wl,-rpath,$ORIGIN/../../nvidia/nccl/lib")
stand_in_package(torch 2.6.0+cu124 REQUIRES nvidia-nccl-cu12==2.29.3 FILES torch/lib/libc10.so torch/lib/libtorch_cuda.so)
file(WRITE "${WORK}/venv/pyvenv.cfg" "")
set(machine --gpu A100 --driver 550)
function(write_log site error)
  file(WRITE "${WORK}/log" "Traceback:\n  File \"${site}/torch/__init__.py\", line 4\n${error}\n")
endfunction()
set(error "ImportError: libnccl.so.2: cannot open shared object file")
write_log("${SITE}" "${error}")

# The environment is sound, so nothing is confirmed.
doctor(1 explain --log log ${machine})
expect_field("findings 0 confirmed" OFF)
doctor(1 explain "invalid choice: 'cuda'" venv ${machine})
expect_only(error not-recognised)

# The traceback leads to the environment, and the fix is the plain doctor's.
file(REMOVE "${SITE}/${nccl}")
doctor(1 venv ${machine})
string(JSON fix GET "${REPORT}" findings 0 fix)
expect_in("${fix}" nvidia-nccl-cu12==2.29.3)
foreach(path IN ITEMS "" venv)
  doctor(1 explain --log log ${path} ${machine})
  expect_field("findings 0 confirmed" ON)
  expect_field("findings 0 fix" "${fix}")
endforeach()
run(EXIT 1 "${TESTS_BINARY_DIR}/rooted-doctor" run ${machine} -- sh -c "cat log && false")
expect_in("${ERRORS}" "The cause is confirmed" nvidia-nccl-cu12==2.29.3)

# Its errors are shown though no message is known.
doctor(1 explain "invalid choice: 'cuda'" venv ${machine})
expect_field("findings 0 confirmed" OFF)
expect_field("findings 0 fix" "${fix}")

# The current directory's environment confirms nothing of a traceback from elsewhere.
write_log(/elsewhere/lib/python3.11/site-packages "${error}")
doctor(1 explain --log log ${machine})
expect_field("findings 0 confirmed" OFF)
expect_field("findings 0 fix" "${fix}")
# With no environment at all, there is no pip line, and a request for the PATH.
file(REMOVE "${WORK}/venv/pyvenv.cfg")
doctor(1 explain --log log ${machine})
expect_field("findings 0 confirmed" OFF)
expect_not_in("${OUTPUT}" pip)
expect_in("${OUTPUT}" "as a PATH")

# One environment proves nothing of another.
file(MAKE_DIRECTORY "${WORK}/other/lib/python3.11/site-packages/torch")
write_log("${WORK}/other/lib/python3.11/site-packages" "${error}")
doctor(1 explain --log log venv ${machine})
expect_field("findings 0 confirmed" OFF)
expect_in("${OUTPUT}" "which is not this PATH")
