// Opens each argument with the real loader, and uses it.
#include <dlfcn.h>
#include <stdio.h>

int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    void* file = dlopen(argv[i], RTLD_NOW);
    int (*use)(void) = file ? (int (*)(void))dlsym(file, "stand_in_use") : NULL;
    if (file && (!use || use() == 0)) continue;
    const char* error = dlerror();
    puts(error ? error : "it failed in use");
    return 1;
  }
  return 0;
}
