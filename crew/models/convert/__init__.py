"""Turns published safetensors into files that llama.cpp and ONNX Runtime run, without torch."""
