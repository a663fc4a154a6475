"""Each part at its wire, written from the part's protocol. The real drivers talk to these."""
