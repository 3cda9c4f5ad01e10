"""The code behind ci/matrix and ci/benchmark."""
