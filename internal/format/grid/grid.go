// Package grid reads rasters from GeoTIFF, NetCDF and STAC.
// Cells are decoded as they are asked for.
package grid

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/geoplan/geoplan/internal/format/decode"
	"github.com/geoplan/geoplan/internal/format/source"
	"github.com/geoplan/geoplan/internal/gdal"
	"github.com/geoplan/geoplan/internal/raster"
	"github.com/geoplan/geoplan/internal/table"
	"github.com/geoplan/geoplan/plan"
)

// A layer is a raster, whose description holds its cells.
type layer struct {
	name, file string
	describe   func(context.Context) (source.Schema, error)
}

func (l layer) Name() string { return l.name }

func (l layer) Describe(ctx context.Context) (source.Schema, error) { return l.describe(ctx) }

func (l layer) Read(context.Context, source.Request) (*table.Table, []plan.Diagnostic, error) {
	return nil, nil, plan.Errorf(plan.CodeUnsupported, "%s is a raster, which has no features", l.file)
}

// A mount is where GDAL finds a file. A copy in memory lasts as long as its mount.
type mount struct{ path string }

// mountFile uses a file where it lies on disk, or else copies it and those beside it into memory.
func mountFile(ctx context.Context, file decode.File, beside ...decode.File) (at *mount, err error) {
	at = &mount{}
	if file.Path != "" {
		// GDAL reads a prefix such as NETCDF: in a relative path as an instruction.
		at.path, err = filepath.Abs(file.Path)
		return at, err
	}
	folder := gdal.NewFolder()
	runtime.AddCleanup(at, gdal.Folder.Remove, folder)
	at.path = folder.Path(file.Name)
	for _, f := range append(beside, file) {
		data, err := f.Bytes(ctx)
		if err == nil {
			err = folder.Put(f.Name, data)
		}
		if err != nil {
			return nil, err
		}
	}
	return at, nil
}

// northUp takes a raster whose corner and cell size are signed as stored, with
// DY positive southwards, and turns it to run east and south.
func northUp(r *raster.Raster) (*raster.Raster, error) {
	g := r.Grid
	if sum := g.West + g.North + g.DX + g.DY; g.DX == 0 || g.DY == 0 || math.IsNaN(sum) || math.IsInf(sum, 0) {
		return nil, errors.New("its cells have no size or no position")
	}
	mirrored, upended := g.DX < 0, g.DY < 0
	if !mirrored && !upended {
		return r, nil
	}
	if mirrored {
		g.West, g.DX = g.West+float64(g.W)*g.DX, -g.DX
	}
	if upended {
		g.North, g.DY = g.North-float64(g.H)*g.DY, -g.DY
	}
	return r.Map(g, func(ctx context.Context, band int, b raster.Block, values []float64) error {
		if mirrored {
			b.X = g.W - b.X - b.W
		}
		if upended {
			b.Y = g.H - b.Y - b.H
		}
		err := r.Bands[band].Fill(ctx, b, values)
		for plane := range slices.Chunk(values, b.Cells()) {
			if upended {
				slices.Reverse(plane)
			}
			for row := 0; row < b.H && mirrored != upended; row++ {
				slices.Reverse(plane[row*b.W : (row+1)*b.W])
			}
		}
		return err
	}), nil
}
