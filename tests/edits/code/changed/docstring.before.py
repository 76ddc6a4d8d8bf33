def send():
    «"""Retries five times."""»
