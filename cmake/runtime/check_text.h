/* A part of <gpustack/check.h>: writing a message. */

#ifdef __cplusplus
#define GPUSTACK_DETAIL_CAST(type, value) static_cast<type>(value)
#else
#define GPUSTACK_DETAIL_CAST(type, value) ((type)(value))
#endif

typedef struct {
  char* start;
  size_t size;
  size_t used;
} gpustack_detail_text;

static inline gpustack_detail_text gpustack_detail_begin(char* start, size_t size) {
  gpustack_detail_text text;
  text.start = start;
  text.size = start ? size : 0;
  text.used = 0;
  if (text.size > 0) start[0] = 0;
  return text;
}

/* Appends what printf() would write, as far as it fits. Returns `code`. */
static inline int gpustack_detail_say(gpustack_detail_text* text, int code, const char* format,
                                      ...) {
  va_list values;
  if (text->size == 0) return code;
  va_start(values, format);
  vsnprintf(text->start + text->used, text->size - text->used, format, values);
  va_end(values);
  text->used = strlen(text->start);
  return code;
}
