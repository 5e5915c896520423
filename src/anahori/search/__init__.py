"""The public searches: they check their input, then call the kernels."""
