"""Runs and trains ProofInfer, classifiers and the learned reader. Only this package imports a tensor framework."""

import os

# ONNX Runtime's official builds send usage events to Microsoft, and Sorites calls no host that the user did not name.
# It is set here because it must precede every import of onnxruntime: `disable_telemetry_events` misses the first event.
# Some Windows builds ignore the variable, so that function is also called before each session is made.
if not os.environ.get("ORT_DISABLE_TELEMETRY"):
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
