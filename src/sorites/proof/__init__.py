"""Proofs, the trees and text that models write for them, and the kernel that checks them."""
