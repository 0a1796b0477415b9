"""What is shown of the rules, a recording or a report."""
