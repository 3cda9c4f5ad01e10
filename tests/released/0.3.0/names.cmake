# What 0.3.0 released. Never edit this: users have written against these names.

set(RELEASE_COMMIT 850210e)
set(RELEASED_PROJECTS cpu-fallback exported-library)
