"""Adapts Sorites to other tools. Each adapter imports its own library, so only the one in use need be installed."""
