# What 0.1.0 released. Never edit this: users have written against these names.

set(RELEASE_COMMIT be73f1f)
set(
  RELEASED_PROJECTS
  cudnn-convolution
  nccl-allreduce
  cxx-only
  exported-library
  copied-module
)
string(
  REGEX MATCHALL "[^ \n]+"
  RELEASED_FINDINGS
  [[
probe-unavailable option-invalid toolkit-not-found compiler-not-found library-not-found
architecture-invalid toolkit-mixed host-compiler-unsupported version-unsatisfied library-damaged
header-library-mismatch cuda-version-mismatch library-part-missing library-parts-mixed
library-not-linkable library-not-loadable library-shadowed search-path-mistake
architecture-unsupported architecture-overridden gpu-unsupported gpu-not-covered gpu-ptx-only
driver-missing driver-stub driver-too-old ptx-too-new driver-mismatch driver-init-failed
driver-unresponsive no-gpu-visible release-unknown
]]
)
string(
  REGEX MATCHALL "[^ \n]+"
  RELEASED_REPORT_FIELDS
  [[
schema toolkit.version toolkit.root toolkit.compiler toolkit.origin host_compiler
libraries.0.component libraries.0.version libraries.0.header_version libraries.0.path
libraries.0.include_dir libraries.0.origin libraries.0.built_for_cuda libraries.0.gpu_code
driver.state driver.version driver.cuda driver.path gpus.0.name gpus.0.compute_capability
architectures findings.0.id findings.0.severity findings.0.message findings.0.fix
findings.0.details.0.label findings.0.details.0.text findings.0.waived not_checked
]]
)
string(
  REGEX MATCHALL "[^ \n]+"
  RELEASED_CONFIGURE_FIELDS
  [[
host_compiler.id host_compiler.version host_compiler.path host_compiler.origin
architectures.list.0 architectures.why
]]
)
string(
  REGEX MATCHALL "[^ \n]+"
  RELEASED_PROGRAM_FIELDS
  [[
toolkits target_options.0 examined.0.name examined.0.path examined.0.built_for_cuda
examined.0.built_for_cudnn examined.0.gpu_code.0 examined.0.loads.0.name examined.0.loads.0.path
examined.0.loads.0.rule examined.0.loads.0.needed_by examined.0.loads.0.gpu_code
]]
)
string(
  REGEX MATCHALL "[^ \n]+"
  RELEASED_ADVICE_FIELDS
  "schema gpus.0.name cuda.0 cudnn.0 tensorrt.0 remarks findings not_checked"
)
