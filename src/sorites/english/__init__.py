"""English to rules, and rules back to English. docs/architecture.md walks through the steps."""
