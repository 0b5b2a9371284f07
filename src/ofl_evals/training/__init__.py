"""Trains and validates taggers. Training needs the extra `train`; validating does not."""
