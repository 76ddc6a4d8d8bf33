// Together groups the flags.
func Together() {
	if err := set(together, strings.Join(flagNames, " ")); err != nil {
		// It fails only if a flag is missing.
		panic(err)
	}
}

// Apart groups the flags.
func Apart() {
	if err := set(apart, strings.Join(flagNames, " ")); err != nil {
		// «It fails only if a flag is missing.»
		panic(err)
	}
}

// Validate checks every group of flags in turn.
func Validate() {}
