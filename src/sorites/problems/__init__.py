"""Problems, and the benchmark files that hold them."""
