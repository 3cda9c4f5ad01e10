need_toolchains(windows-cudnn)
use_wine()
set(wheels "${TOOLCHAINS}/windows-cudnn/foreign/nvidia")
file(
  WRITE "${WORK}/app.c"
  "#include <stddef.h>\nsize_t cudnnGetVersion(void);\nint main(void) { return cudnnGetVersion() != 91002; }\n"
)
run(${STAND_IN_CC} app.c -o app.exe "${wheels}/cudnn/bin/cudnn64_9.dll")
set(ENV{CUDNN_PATH} "Z:${wheels}/cudnn")
windows_doctor(1 app.exe --gpu T4)
expect_only(error library-not-loadable cudnn64_9.dll "$env:PATH = \"Z:")
run(EXIT 53 wine app.exe)

set(ENV{WINEPATH} "Z:${wheels}/cudnn/bin")
windows_doctor(1 app.exe --gpu T4)
expect_only(error library-not-loadable cublasLt64_12.dll)

set(ENV{WINEPATH} "Z:${wheels}/cudnn/bin;Z:${wheels}/cublas/bin")
windows_doctor(0 app.exe --gpu T4)
expect_field("libraries 0 version" 9.10.2)
expect_field("libraries 0 built_for_cuda" 12)
run(wine app.exe)

# Only the DLL that the error named was copied, from an installation whose directory is a level deeper than PATH says.
file(COPY "${wheels}/cudnn/bin/cudnn64_9.dll" DESTINATION "${WORK}")
make_link("${wheels}/cudnn/bin" "${WORK}/CUDNN/bin/12.9")
unset(ENV{CUDNN_PATH})
set(ENV{WINEPATH} "Z:${WORK}/CUDNN/bin;Z:${wheels}/cublas/bin")
windows_doctor(1 app.exe --gpu T4)
expect_only(error library-part-missing "$env:PATH = \"Z:" "12.9")
set(ENV{WINEPATH} "Z:${WORK}/CUDNN/bin/12.9;Z:${wheels}/cublas/bin")
windows_doctor(0 app.exe --gpu T4)
