"""The stages in their order, and the report that they fill."""
