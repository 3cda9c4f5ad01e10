/* gpustack_check(): can this program run on that GPU, and if not, what should its user do?
   The manual is docs/check.md in GpuStack's source. Names with "detail" are private.

   It includes only standard headers, so it brings no macros of windows.h. */
#ifndef GPUSTACK_CHECK_H
#define GPUSTACK_CHECK_H

#include <gpustack/config.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GPUSTACK_CHECK_OK 0
#define GPUSTACK_CHECK_BUILT_WITHOUT_CUDA 1
#define GPUSTACK_CHECK_NO_DRIVER 2
#define GPUSTACK_CHECK_DRIVER_STUB 3
#define GPUSTACK_CHECK_DRIVER_TOO_OLD 4
#define GPUSTACK_CHECK_DRIVER_TOO_OLD_FOR_PTX 5
#define GPUSTACK_CHECK_DRIVER_FAILED 6
#define GPUSTACK_CHECK_NO_GPU 7
#define GPUSTACK_CHECK_GPUS_HIDDEN 8
#define GPUSTACK_CHECK_NO_SUCH_DEVICE 9
#define GPUSTACK_CHECK_NO_CODE_FOR_GPU 10
#define GPUSTACK_CHECK_LIBRARY_TOO_OLD 11
#define GPUSTACK_CHECK_LIBRARY_TOO_NEW 12
#define GPUSTACK_CHECK_LIBRARY_INCOMPLETE 13

#include "check_text.h"

#if !GPUSTACK_HAVE_CUDA

static inline int gpustack_check(int device, char* message, size_t size) {
  gpustack_detail_text text = gpustack_detail_begin(message, size);
  (void)device;
  return gpustack_detail_say(&text, GPUSTACK_CHECK_BUILT_WITHOUT_CUDA,
                             "This program was built without CUDA, so it cannot use a GPU. "
                             "Ask its supplier for a build with CUDA.");
}

#else

#include "check_data.h"
#include "check_system.h"
#ifdef GPUSTACK_DETAIL_TARGET
#include "check_targets.h"
#endif

/* A table is a run of rows, each of two numbers and a text. It ends with a first number of -1. */
typedef struct {
  int first;
  int second;
  const char* text;
} gpustack_detail_row;

typedef struct {
  gpustack_detail_text text;
  int cuda;       /* The newest release that the driver supports, as 12090 for 12.9. */
  int capability; /* As 86 for 8.6. */
  char gpu[256];
} gpustack_detail_state;

static inline const char* gpustack_detail_install_step(int place) {
  if (place & GPUSTACK_DETAIL_CONTAINER)
    return "Start this container with the GPUs passed in (docker run --gpus all), on a host that "
           "has the driver and the NVIDIA Container Toolkit.";
  if (place & GPUSTACK_DETAIL_WSL)
    return "Install the NVIDIA driver in Windows, not inside WSL, and restart WSL.";
  return "If this computer has an NVIDIA GPU, install its driver from NVIDIA or from your system's "
         "packages, and restart.";
}

static inline int gpustack_detail_old_driver(gpustack_detail_state* state, int code, int cuda,
                                             const char* driver) {
  static const gpustack_detail_row branches[] = {GPUSTACK_DETAIL_DRIVER_BRANCHES};
  const gpustack_detail_row* row = branches;
  const int place = gpustack_detail_place();
  while (row->first != -1 && row->first != state->cuda) ++row;
  gpustack_detail_say(&state->text, 0, "The NVIDIA driver is too old for this program");
  if (code == GPUSTACK_CHECK_DRIVER_TOO_OLD_FOR_PTX)
    gpustack_detail_say(&state->text, 0, " on %s, for which it must compile the program's PTX code",
                        state->gpu);
  return gpustack_detail_say(
      &state->text, code,
      ". The driver supports CUDA %d.%d%s, and the program needs CUDA %d.%d. Update "
      "the driver%s to %s or newer.",
      state->cuda / 1000, state->cuda % 1000 / 10, row->text, cuda / 1000, cuda % 1000 / 10,
      place & GPUSTACK_DETAIL_WSL         ? " in Windows"
      : place & GPUSTACK_DETAIL_CONTAINER ? " on the host"
                                          : "",
      driver);
}

static inline int gpustack_detail_no_gpu(gpustack_detail_text* text) {
  char visible[256];
  const int place = gpustack_detail_place();
  /* A list that starts with 0 hides no GPU. */
  if (gpustack_detail_variable("CUDA_VISIBLE_DEVICES", visible, sizeof visible) &&
      visible[0] != '0')
    return gpustack_detail_say(
        text, GPUSTACK_CHECK_GPUS_HIDDEN,
        "No GPU is visible to this program: CUDA_VISIBLE_DEVICES is \"%s\", which hides "
        "all that there are. Unset it, or set it to a GPU's number, such as 0.",
        visible);
  return gpustack_detail_say(
      text, GPUSTACK_CHECK_NO_GPU, "The NVIDIA driver finds no GPU for this program. %s",
      place & GPUSTACK_DETAIL_CONTAINER
          ? gpustack_detail_install_step(place)
          : "If this computer has one, restart it, and check that nvidia-smi lists the GPU.");
}

static inline int gpustack_detail_no_start(gpustack_detail_text* text, int error) {
  /* The error, the place or 0 for any, and what to say. The first that fits counts. */
  static const gpustack_detail_row errors[] = {GPUSTACK_DETAIL_DRIVER_ERRORS};
  const gpustack_detail_row* row = errors;
  const int place = gpustack_detail_place();
  if (error == 100) return gpustack_detail_no_gpu(text);
  while (row->first != -1 && !(row->first == error && (row->second == 0 || row->second == place)))
    ++row;
  return gpustack_detail_say(text, GPUSTACK_CHECK_DRIVER_FAILED,
                             "The NVIDIA driver did not start for this program (error %d). %s",
                             error, row->text);
}

static inline int gpustack_detail_stub(gpustack_detail_text* text, void* driver) {
  char path[GPUSTACK_DETAIL_LONGEST_PATH];
  gpustack_detail_path(driver, "cuInit", path);
  return gpustack_detail_say(
      text, GPUSTACK_CHECK_DRIVER_STUB,
      "This program loads a stub in place of the NVIDIA driver: %s. That file is only "
      "for linking. Take its directory off " GPUSTACK_DETAIL_SEARCH_PATH
      ". If there is no real driver: %s",
      path, gpustack_detail_install_step(gpustack_detail_place()));
}

/* Fills in the state, if the driver starts and has that device. */
static inline int gpustack_detail_ask_driver(gpustack_detail_state* state, int device) {
  gpustack_detail_text* text = &state->text;
  char reason[GPUSTACK_DETAIL_LONGEST_PATH];
  void* driver = gpustack_detail_open_driver(reason);
  int error, count = 0, handle = 0, major = 0, minor = 0;
  gpustack_detail_symbol version, start, count_devices, get, attribute, name;
  if (!driver && reason[0])
    return gpustack_detail_say(
        text, GPUSTACK_CHECK_DRIVER_FAILED,
        "The NVIDIA driver did not start for this program (%s). Reinstall the driver.", reason);
  if (!driver)
    return gpustack_detail_say(
        text, GPUSTACK_CHECK_NO_DRIVER,
        "No NVIDIA driver was found, and this program needs one to use a GPU. %s",
        gpustack_detail_install_step(gpustack_detail_place()));
  version = gpustack_detail_find(driver, "cuDriverGetVersion");
  start = gpustack_detail_find(driver, "cuInit");
  count_devices = gpustack_detail_find(driver, "cuDeviceGetCount");
  get = gpustack_detail_find(driver, "cuDeviceGet");
  attribute = gpustack_detail_find(driver, "cuDeviceGetAttribute");
  name = gpustack_detail_find(driver, "cuDeviceGetName");

  error = version.any ? version.number(&state->cuda) : 500;
  if (error == 34) return gpustack_detail_stub(text, driver);
  error = start.any ? start.start(0) : 500;
  if (error == 34) return gpustack_detail_stub(text, driver);
  if (error == 0)
    error = count_devices.any && get.any && attribute.any ? count_devices.number(&count) : 500;
  if (error == 0 && count <= 0) error = 100;
  if (error == 0 && (device < 0 || device >= count))
    return gpustack_detail_say(
        text, GPUSTACK_CHECK_NO_SUCH_DEVICE,
        "This program was asked to use GPU %d, but it sees only %d GPU%s%s. They are numbered from "
        "0.",
        device, count, count == 1 ? "" : "s",
        gpustack_detail_variable("CUDA_VISIBLE_DEVICES", reason, sizeof reason)
            ? " through CUDA_VISIBLE_DEVICES"
            : "");
  if (error == 0) error = get.device(&handle, device);
  if (error == 0) error = attribute.attribute(&major, 75, handle);
  if (error == 0) error = attribute.attribute(&minor, 76, handle);
  if (error != 0) return gpustack_detail_no_start(text, error);
  if (!name.any || name.name(reason, 200, handle) != 0) reason[0] = 0;
  state->capability = major * 10 + minor;
  snprintf(state->gpu, sizeof state->gpu, "%.200s (compute capability %d.%d)",
           reason[0] ? reason : "this GPU", major, minor);
  return GPUSTACK_CHECK_OK;
}

static inline int gpustack_detail_check_code(gpustack_detail_state* state) {
  /* From which capability on the program has no code (0), machine code (1) or only PTX (2). The
     last row has the GPUs in words. */
  static const gpustack_detail_row code[] = {GPUSTACK_DETAIL_CODE};
  const gpustack_detail_row* row = code;
  int kind = 0;
  for (; row->first != -1; ++row) {
    if (row->first <= state->capability) kind = row->second;
  }
  if (kind == 0)
    return gpustack_detail_say(
        &state->text, GPUSTACK_CHECK_NO_CODE_FOR_GPU,
        "This program has no code for %s. This build supports %s. Use such a GPU, "
        "or ask the program's supplier for a build for yours.",
        state->gpu, row->text);
  if (kind == 2 && state->cuda > 0 && state->cuda < GPUSTACK_DETAIL_PTX_CUDA)
    return gpustack_detail_old_driver(state, GPUSTACK_CHECK_DRIVER_TOO_OLD_FOR_PTX,
                                      GPUSTACK_DETAIL_PTX_CUDA, GPUSTACK_DETAIL_PTX_DRIVER);
  return GPUSTACK_CHECK_OK;
}

#if GPUSTACK_HAVE_CUDNN_HEADERS || GPUSTACK_HAVE_NCCL_HEADERS

/* Both libraries began to number their versions in ten thousands when the thousands ran out.
   `built` and the rows have 919 for 9.19; from a row's release on, the oldest GPU is its second
   number. */
static inline int gpustack_detail_check_version(gpustack_detail_state* state, const char* title,
                                                const char* path, int number, int built,
                                                const gpustack_detail_row* row) {
  const int base = number < 10000 ? 1000 : 10000;
  const int major = number / base, minor = number % base / 100, release = major * 100 + minor;
  int oldest_gpu = 0, last = 0;
  for (; row->first != -1 && row->first <= release; ++row) {
    oldest_gpu = row->second;
    if (last == 0 && oldest_gpu > state->capability) last = row->first;
  }
  if (number <= 0 || (release >= built && state->capability >= oldest_gpu))
    return GPUSTACK_CHECK_OK;
  gpustack_detail_say(&state->text, 0,
                      "This program was built with %s %d.%d, and loads %s %d.%d.%d from %s, ",
                      title, built / 100, built % 100, title, major, minor, number % 100, path);
  if (release < built)
    return gpustack_detail_say(&state->text, GPUSTACK_CHECK_LIBRARY_TOO_OLD,
                               "which is too old for it. Update that file, or take its directory "
                               "off " GPUSTACK_DETAIL_SEARCH_PATH ".");
  gpustack_detail_say(&state->text, 0, "which is too new for %s. ", state->gpu);
  return gpustack_detail_say(
      &state->text, GPUSTACK_CHECK_LIBRARY_TOO_NEW,
      built < last ? "Use a release before %d.%d, such as the one that it was built with."
                   : "Use a newer GPU, or ask the program's supplier for a build with a release "
                     "before %d.%d.",
      last / 100, last % 100);
}

#endif

#if GPUSTACK_HAVE_CUDNN_HEADERS

/* From cuDNN 9, the version comes from a sub-library, and cuDNN ends the process if that is absent.
 */
static inline int gpustack_detail_lacks_graph(const char* path) {
  char name[64], beside[GPUSTACK_DETAIL_LONGEST_PATH + 64];
  int folder = GPUSTACK_DETAIL_CAST(int, strlen(path));
  snprintf(name, sizeof name, GPUSTACK_DETAIL_LIBRARY("cudnn_graph"),
           GPUSTACK_CUDNN_HEADERS_VERSION_MAJOR);
  if (GPUSTACK_CUDNN_HEADERS_VERSION_MAJOR < 9 || gpustack_detail_loaded(name)) return 0;
  while (folder > 0 && path[folder - 1] != '/' && path[folder - 1] != '\\') --folder;
  snprintf(beside, sizeof beside, "%.*s%s", folder, path, name);
  return gpustack_detail_lacks_part(path, beside, name);
}

static inline int gpustack_detail_check_cudnn(gpustack_detail_state* state) {
  static const gpustack_detail_row rows[] = {GPUSTACK_DETAIL_CUDNN_GPUS};
  char path[GPUSTACK_DETAIL_LONGEST_PATH];
  const gpustack_detail_symbol version =
      gpustack_detail_find_loaded(GPUSTACK_DETAIL_LIBRARY("cudnn"),
                                  GPUSTACK_CUDNN_HEADERS_VERSION_MAJOR, "cudnnGetVersion", path);
  if (!version.any) return GPUSTACK_CHECK_OK;
  if (gpustack_detail_lacks_graph(path))
    return gpustack_detail_say(
        &state->text, GPUSTACK_CHECK_LIBRARY_INCOMPLETE,
        "This program loads an incomplete cuDNN from %s, whose cudnn_graph is absent or cut short. "
        "Install cuDNN again, with all of its files.",
        path);
  return gpustack_detail_check_version(
      state, "cuDNN", path, GPUSTACK_DETAIL_CAST(int, version.size()),
      GPUSTACK_CUDNN_HEADERS_VERSION_MAJOR * 100 + GPUSTACK_CUDNN_HEADERS_VERSION_MINOR, rows);
}

#endif

#if GPUSTACK_HAVE_NCCL_HEADERS

static inline int gpustack_detail_check_nccl(gpustack_detail_state* state) {
  static const gpustack_detail_row rows[] = {GPUSTACK_DETAIL_NCCL_GPUS};
  char path[GPUSTACK_DETAIL_LONGEST_PATH];
  int number = 0;
  const gpustack_detail_symbol version = gpustack_detail_find_loaded(
      GPUSTACK_DETAIL_LIBRARY("nccl"), GPUSTACK_NCCL_HEADERS_VERSION_MAJOR, "ncclGetVersion", path);
  if (!version.any || version.number(&number) != 0) return GPUSTACK_CHECK_OK;
  /* Anyone may build NCCL for more GPUs than the rows have, so the program's own release passes. */
  if (number / 100 ==
      GPUSTACK_NCCL_HEADERS_VERSION_MAJOR * 100 + GPUSTACK_NCCL_HEADERS_VERSION_MINOR)
    return GPUSTACK_CHECK_OK;
  return gpustack_detail_check_version(
      state, "NCCL", path, number,
      GPUSTACK_NCCL_HEADERS_VERSION_MAJOR * 100 + GPUSTACK_NCCL_HEADERS_VERSION_MINOR, rows);
}

#endif

/* Returns GPUSTACK_CHECK_OK if this program can run on that device. Otherwise it returns another
   code, and writes the cause and what to do into `message`, which may be short or null. */
static inline int gpustack_check(int device, char* message, size_t size) {
  gpustack_detail_state state;
  int code;
  state.text = gpustack_detail_begin(message, size);
  state.cuda = 0;
  state.capability = 0;
  code = gpustack_detail_ask_driver(&state, device);
  if (code == GPUSTACK_CHECK_OK) code = gpustack_detail_check_code(&state);
  /* An old driver explains most other failures, but no update helps a GPU that has no code. */
  if (state.cuda > 0 && state.cuda < GPUSTACK_DETAIL_OLDEST_CUDA &&
      code != GPUSTACK_CHECK_NO_CODE_FOR_GPU && code != GPUSTACK_CHECK_DRIVER_STUB) {
    state.text = gpustack_detail_begin(message, size);
    if (code != GPUSTACK_CHECK_DRIVER_TOO_OLD_FOR_PTX)
      return gpustack_detail_old_driver(&state, GPUSTACK_CHECK_DRIVER_TOO_OLD,
                                        GPUSTACK_DETAIL_OLDEST_CUDA, GPUSTACK_DETAIL_OLDEST_DRIVER);
    return gpustack_detail_old_driver(&state, GPUSTACK_CHECK_DRIVER_TOO_OLD,
                                      GPUSTACK_DETAIL_PTX_CUDA, GPUSTACK_DETAIL_PTX_DRIVER);
  }
#if GPUSTACK_HAVE_CUDNN_HEADERS && !defined(GPUSTACK_DETAIL_WITHOUT_CUDNN)
  if (code == GPUSTACK_CHECK_OK) code = gpustack_detail_check_cudnn(&state);
#endif
#if GPUSTACK_HAVE_NCCL_HEADERS && !defined(GPUSTACK_DETAIL_WITHOUT_NCCL)
  if (code == GPUSTACK_CHECK_OK) code = gpustack_detail_check_nccl(&state);
#endif
  return code;
}

#endif
#endif
