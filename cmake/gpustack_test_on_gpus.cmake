#[=======================================================================[.rst:
gpustack_test_on_gpus
---------------------

.. code-block:: cmake

  gpustack_test_on_gpus(<target> [GPUS <n>] [PERCENT <p>] [CAPABILITY <c>] [TEST_LIST <variable>...])

Makes a test as of ``gpustack_add_test()`` of each one that ``gtest_discover_tests()``
finds in the target. Call it before that command, in the same directory, and repeat
that command's ``TEST_LIST`` if it has one. Tests in the target's other lists need no GPU.
#]=======================================================================]

function(gpustack_test_on_gpus target)
  _gpustack_load(detail/tests)
  _gpustack_test_on_gpus("${target}" ${ARGN})
endfunction()
