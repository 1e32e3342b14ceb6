"""Speed beside the peers, and how often diagnose is right."""
