/* A part of <gpustack/check.h>: libraries, files and variables, on Linux and on Windows. */

#define GPUSTACK_DETAIL_LONGEST_PATH 1024
#define GPUSTACK_DETAIL_CONTAINER 1
#define GPUSTACK_DETAIL_WSL 2

/* C has no cast from a data pointer to a function. */
typedef union {
  void* any;
  int (*start)(unsigned);
  int (*number)(int*);
  int (*device)(int*, int);
  int (*attribute)(int*, int, int);
  int (*name)(char*, int, int);
  size_t (*size)(void);
#ifdef _WIN32
  ptrdiff_t(__stdcall* exported)();
#endif
} gpustack_detail_symbol;

#ifdef _WIN32

#define GPUSTACK_DETAIL_LIBRARY(stem) stem "64_%d.dll"
#define GPUSTACK_DETAIL_SEARCH_PATH "PATH"

/* These agree with windows.h, so that it may be included before or after. */
#ifdef __cplusplus
extern "C" {
#endif
struct HINSTANCE__;
__declspec(dllimport) struct HINSTANCE__* __stdcall LoadLibraryA(const char*);
__declspec(dllimport) struct HINSTANCE__* __stdcall GetModuleHandleA(const char*);
__declspec(dllimport)
    ptrdiff_t(__stdcall* __stdcall GetProcAddress(struct HINSTANCE__*, const char*))();
__declspec(dllimport) unsigned long __stdcall GetModuleFileNameA(struct HINSTANCE__*, char*,
                                                                 unsigned long);
__declspec(dllimport) unsigned long __stdcall GetEnvironmentVariableA(const char*, char*,
                                                                      unsigned long);
__declspec(dllimport) unsigned long __stdcall GetFileAttributesA(const char*);
__declspec(dllimport) unsigned long __stdcall GetLastError(void);
__declspec(dllimport) int __stdcall SetThreadErrorMode(unsigned long, unsigned long*);
#ifdef __cplusplus
}
#endif

static inline gpustack_detail_symbol gpustack_detail_find(void* library, const char* name) {
  gpustack_detail_symbol symbol;
  symbol.exported = GetProcAddress(GPUSTACK_DETAIL_CAST(struct HINSTANCE__*, library), name);
  return symbol;
}

static inline void* gpustack_detail_loaded(const char* name) { return GetModuleHandleA(name); }

static inline void* gpustack_detail_open_driver(char* reason) {
  unsigned long mode = 0, error;
  void* driver;
  SetThreadErrorMode(1, &mode); /* A damaged file must not open a dialog box. */
  driver = LoadLibraryA("nvcuda.dll");
  error = GetLastError();
  SetThreadErrorMode(mode, &mode);
  reason[0] = 0;
  if (!driver && error != 126)
    snprintf(reason, GPUSTACK_DETAIL_LONGEST_PATH, "nvcuda.dll gives Windows error %lu", error);
  return driver;
}

static inline void gpustack_detail_path(void* library, const char* function, char* path) {
  (void)function;
  path[0] = 0;
  GetModuleFileNameA(GPUSTACK_DETAIL_CAST(struct HINSTANCE__*, library), path,
                     GPUSTACK_DETAIL_LONGEST_PATH);
}

static inline int gpustack_detail_variable(const char* name, char* value, size_t size) {
  value[0] = 0;
  return GetEnvironmentVariableA(name, value, GPUSTACK_DETAIL_CAST(unsigned long, size)) != 0;
}

static inline int gpustack_detail_place(void) { return 0; }

static inline int gpustack_detail_lacks_part(const char* whole, const char* beside,
                                             const char* name) {
  (void)whole;
  return GetFileAttributesA(beside) == 0xFFFFFFFF && !LoadLibraryA(name);
}

#else

#define GPUSTACK_DETAIL_LIBRARY(stem) "lib" stem ".so.%d"
#define GPUSTACK_DETAIL_SEARCH_PATH "LD_LIBRARY_PATH"
#define GPUSTACK_DETAIL_LAZY 1
#define GPUSTACK_DETAIL_NOW 2
#define GPUSTACK_DETAIL_IF_LOADED 4

/* Under names of our own, since strict C99 hides some of these. */
void* gpustack_detail_dlopen(const char*, int) __asm__("dlopen");
void* gpustack_detail_dlsym(void*, const char*) __asm__("dlsym");
char* gpustack_detail_dlerror(void) __asm__("dlerror");
int gpustack_detail_dladdr(const void*, void*) __asm__("dladdr");

static inline gpustack_detail_symbol gpustack_detail_find(void* library, const char* name) {
  gpustack_detail_symbol symbol;
  symbol.any = gpustack_detail_dlsym(library, name);
  return symbol;
}

/* No library is ever closed: the driver cannot be unloaded safely, and the others were open before.
 */
static inline void* gpustack_detail_loaded(const char* name) {
  return gpustack_detail_dlopen(name, GPUSTACK_DETAIL_LAZY | GPUSTACK_DETAIL_IF_LOADED);
}

/* `reason` stays empty if there is no such file, for which the loader names no path. */
static inline void* gpustack_detail_open_driver(char* reason) {
  void* driver = gpustack_detail_dlopen("libcuda.so.1", GPUSTACK_DETAIL_NOW);
  const char* error = driver ? "" : gpustack_detail_dlerror();
  snprintf(reason, GPUSTACK_DETAIL_LONGEST_PATH, "%s",
           error && strstr(error, "libcuda.so.1:") != error ? error : "");
  return driver;
}

static inline void gpustack_detail_path(void* library, const char* function, char* path) {
  const char* info[4]; /* A Dl_info, which starts with the file's name. */
  const int is_known = gpustack_detail_dladdr(gpustack_detail_dlsym(library, function), info);
  snprintf(path, GPUSTACK_DETAIL_LONGEST_PATH, "%s", is_known ? info[0] : "");
}

static inline int gpustack_detail_variable(const char* name, char* value, size_t size) {
  gpustack_detail_text text = gpustack_detail_begin(value, size);
  const char* found = getenv(name);
  return found && gpustack_detail_say(&text, 1, "%s", found);
}

/* Whether it can be opened, and holds `word`. That word's first letter must not recur in it. */
static inline int gpustack_detail_file_has(const char* path, const char* word) {
  FILE* file = fopen(path, "rbe");
  size_t matched = 0;
  int byte;
  if (!file) return 0;
  while (word[matched] && (byte = getc(file)) != EOF)
    matched = byte == word[matched] ? matched + 1 : byte == word[0];
  fclose(file);
  return !word[matched];
}

static inline int gpustack_detail_place(void) {
  char value[2];
  const int is_container = gpustack_detail_file_has("/.dockerenv", "") ||
                           gpustack_detail_file_has("/run/.containerenv", "") ||
                           gpustack_detail_file_has("/.singularity.d", "") ||
                           gpustack_detail_variable("KUBERNETES_SERVICE_HOST", value, sizeof value);
  const int is_wsl = gpustack_detail_file_has("/proc/sys/kernel/osrelease", "crosoft") ||
                     gpustack_detail_variable("WSL_DISTRO_NAME", value, sizeof value);
  return (is_container ? GPUSTACK_DETAIL_CONTAINER : 0) | (is_wsl ? GPUSTACK_DETAIL_WSL : 0);
}

/* The one beside it is not loaded here, since cuDNN may prefer another. */
static inline int gpustack_detail_lacks_part(const char* whole, const char* beside,
                                             const char* name) {
  FILE* file = fopen(beside, "rbe");
  /* Of a 64-bit ELF file. Its last word is where the file's last table starts. */
  long header[6];
  int is_cut;
  if (!file)
    return gpustack_detail_file_has(whole, "_graph.so") &&
           !gpustack_detail_dlopen(name, GPUSTACK_DETAIL_LAZY);
  is_cut = fread(header, sizeof header, 1, file) != 1 || fseek(file, 0, SEEK_END) != 0 ||
           ftell(file) < header[5];
  fclose(file);
  return is_cut;
}

#endif

/* A function of a library that the process has loaded already, and that library's path. */
static inline gpustack_detail_symbol gpustack_detail_find_loaded(const char* pattern, int major,
                                                                 const char* function, char* path) {
  gpustack_detail_text name = gpustack_detail_begin(path, GPUSTACK_DETAIL_LONGEST_PATH);
  gpustack_detail_symbol symbol;
  gpustack_detail_say(&name, 0, pattern, major);
  symbol.any = gpustack_detail_loaded(path);
  if (!symbol.any) return symbol;
  gpustack_detail_path(symbol.any, function, path);
  return gpustack_detail_find(symbol.any, function);
}
