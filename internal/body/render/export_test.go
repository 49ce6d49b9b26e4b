package render

// ColumnsKept is how many columns the renderer holds meshes and light for.
func (r *Renderer) ColumnsKept() int { return len(r.terrain.columns) }

// TranslucentFacets counts those of the sections that were last in view.
func (r *Renderer) TranslucentFacets() (n int) {
	for _, s := range r.inView {
		n += len(s.mesh.translucent)
	}
	return n
}
