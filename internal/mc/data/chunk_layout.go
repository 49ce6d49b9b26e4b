package data

// ChunkLayout names the ways in which the sections of a chunk packet differ between versions.
type ChunkLayout struct {
	// Masked: empty sections are left out, and biomes are sent apart from the sections.
	Masked bool
	// LengthPrefix: the longs of a paletted container are counted.
	LengthPrefix bool
	// FluidCount: a count of fluid blocks follows the count of blocks.
	FluidCount bool
}

// ChunkLayout returns how this version lays out the sections of a chunk packet.
func (g *Game) ChunkLayout() ChunkLayout {
	const firstWithFluidCount = 775 // 26.1
	return ChunkLayout{
		Masked:       !g.Features.SectionBiomes,
		LengthPrefix: g.Protocol < v1_21_5,
		FluidCount:   g.Protocol >= firstWithFluidCount,
	}
}
