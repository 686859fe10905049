"""Applies what a policy says of its own rules: requirements, exceptions, the scope of headings, and repeals.

Each becomes a defeater: rules that conclude a `Defeated` literal, which the rules that it limits need to be absent.
"""
