package data

// DeepDiamondVeins reports whether new terrain has the further veins of diamond ore that the game
// added to its deepslate layers.
func (g *Game) DeepDiamondVeins() bool { return g.Protocol >= v1_20_2 }
