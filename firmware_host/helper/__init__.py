"""The root helper: the one program that does, for the service, the few things which need root."""
