package nbt

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
)

// Files may be far larger than packets: a structure file spends seven values on each block.
const (
	maxFileBytes  = 128 << 20
	maxFileValues = 8 << 20
)

var gzipMagic = []byte{0x1F, 0x8B}

// ReadFile decodes a file such as level.dat, gzipped as the game writes it or plain as NBT editors
// may save it. It refuses more than 128 MiB of unpacked data.
func ReadFile(file io.Reader) (Compound, error) {
	buffered := bufio.NewReader(file)
	file = buffered
	if head, _ := buffered.Peek(len(gzipMagic)); bytes.Equal(head, gzipMagic) {
		var err error
		if file, err = gzip.NewReader(buffered); err != nil {
			return nil, err
		}
	}
	b, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(b) > maxFileBytes:
		return nil, fmt.Errorf("more than %d MiB of NBT", maxFileBytes>>20)
	case len(b) == 0 || Type(b[0]) != TypeCompound:
		return nil, errors.New("not an NBT file")
	}
	r := reader{b: b, budget: maxFileValues}
	root, _ := r.value(r.namedTag(), 0).(Compound)
	if r.err != nil {
		return nil, r.err
	}
	return root, nil
}

// WriteFile encodes root as a gzipped file.
func WriteFile(file io.Writer, root Compound) error {
	b, err := AppendNamed(nil, root)
	if err != nil {
		return err
	}
	packed := gzip.NewWriter(file)
	if _, err := packed.Write(b); err != nil {
		return err
	}
	return packed.Close()
}
