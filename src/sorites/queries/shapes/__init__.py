"""Decides independent rows by their shapes. Rows of one shape share a proof, and differ only in names and figures."""
