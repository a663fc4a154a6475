"""Why You Lying!: bid on the animals, and their wings or legs, in everybody's hidden hands."""
