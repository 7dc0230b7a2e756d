"""The Findings screen: the durable record, and its way out as a report."""
