# Building needs no GPU:
#   docker build -t gpustack --build-arg CUDA_IMAGE=nvidia/cuda:12.9.1-cudnn-devel-ubuntu24.04 .
#   docker run --rm --gpus all gpustack
# The image must be a cudnn-devel one, on Ubuntu 22.04 or newer.
ARG CUDA_IMAGE=nvidia/cuda:13.0.1-cudnn-devel-ubuntu24.04
FROM ${CUDA_IMAGE}

WORKDIR /opt/gpustack
COPY ci/system-packages ci/
RUN ci/system-packages cmake make g++ libopenmpi-dev openmpi-bin && rm -rf /var/lib/apt/lists/*

COPY . .
RUN ci/demo -DGPUSTACK_DETECT=OFF && cmake --install build/demo/package

CMD ["ci/gpu-check"]
