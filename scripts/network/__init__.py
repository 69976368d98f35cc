"""Stand-ins for the network, for the tests and the benchmark. None reaches beyond loopback."""
