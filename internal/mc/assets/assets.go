// Package assets reads textures and models from a client jar or a resource pack that the user has.
package assets

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/golem/golem/internal/fault"
)

// NoAssets means that a path does not name a client jar or a resource pack.
const NoAssets fault.Code = "no_assets"

const (
	maxAssetBytes = 16 << 20
	// maxPixels is that of an animation with 16 frames of 1024 by 1024.
	maxPixels = 16 << 20
)

// Pack is a client jar or a resource pack, zipped or not. It is safe for concurrent use.
type Pack struct {
	files  fs.FS
	closer io.Closer
}

// Open opens a pack, which is then read as it is needed.
func Open(path string) (*Pack, error) {
	const hint = "name a client jar, such as .minecraft/versions/1.21.8/1.21.8.jar, or a resource pack"
	var p *Pack
	if root, err := os.OpenRoot(path); err == nil {
		p = &Pack{root.FS(), root}
	} else if archive, err := zip.OpenReader(path); err == nil {
		p = &Pack{archive, archive}
	} else {
		return nil, fault.New(NoAssets, "%s is neither a folder nor a zip file: %w", path, err).WithHint(hint)
	}
	if textures, _ := fs.Glob(p.files, "assets/*/textures"); textures == nil {
		p.Close()
		return nil, fault.New(NoAssets, "%s holds no textures, as a server's jar does not", path).WithHint(hint)
	}
	return p, nil
}

// Close does nothing to a nil pack.
func (p *Pack) Close() error {
	if p == nil {
		return nil
	}
	return p.closer.Close()
}

// Texture returns a picture such as "block/stone", and the part of it that is its first frame.
func (p *Pack) Texture(name string) (image.Image, image.Rectangle, error) {
	data, err := p.read(asset(name, "textures", ".png"))
	if err != nil {
		return nil, image.Rectangle{}, err
	}
	if size, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && size.Width*size.Height > maxPixels {
		return nil, image.Rectangle{}, fmt.Errorf("%d by %d pixels are too many", size.Width, size.Height)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, image.Rectangle{}, err
	}
	frame := picture.Bounds()
	frame.Max.Y = min(frame.Dx(), frame.Dy()) // the frames of an animation are stacked
	return picture, frame, nil
}

// asset returns the file of a name such as minecraft:item/apple.
func asset(name, folder, extension string) string {
	namespace, path := split(name)
	return "assets/" + namespace + "/" + folder + "/" + path + extension
}

func split(name string) (namespace, path string) {
	if namespace, path, ok := strings.Cut(name, ":"); ok {
		return namespace, path
	}
	return "minecraft", name
}

func (p *Pack) read(file string) ([]byte, error) {
	f, err := p.files.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxAssetBytes+1))
	if len(data) > maxAssetBytes {
		return nil, fmt.Errorf("the file is over %d MiB", maxAssetBytes>>20)
	}
	return data, err
}

func (p *Pack) decode(file string, v any) bool {
	data, err := p.read(file)
	return err == nil && json.Unmarshal(data, v) == nil
}
