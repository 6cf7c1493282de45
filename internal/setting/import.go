package setting

func importDeclarations() []Setting { return nil }

// ImportSettings is those of manet import.
type ImportSettings struct{}
