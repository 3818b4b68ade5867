"""What PyTorch and ONNX share: the model folder, the network's inputs, and the decoder."""
