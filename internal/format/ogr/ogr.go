// Package ogr reads and writes the formats that GeoPlan leaves to GDAL, with
// the checks that GDAL lacks for files that are cut short or mislabelled.
package ogr

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/geoplan/geoplan/internal/format/decode"
	"github.com/geoplan/geoplan/internal/format/source"
	"github.com/geoplan/geoplan/internal/gdal"
	"github.com/geoplan/geoplan/plan"
)

// A location is where GDAL finds a dataset, and what was learned in preparing it.
type location struct {
	path    string
	driver  gdal.Driver
	options []string
	// crs, if set, stands for what GDAL would say.
	crs    string
	script decode.Script
	notes  []plan.Diagnostic
}

type locator func(context.Context) (*location, error)

// locate uses a file where it lies on disk, or else a copy in memory.
func locate(file decode.File, driver gdal.Driver, options ...string) locator {
	return decode.Once(func(ctx context.Context) (*location, error) {
		head, _, err := file.Head(ctx, 256)
		if err != nil {
			return nil, err
		}
		if err := decode.Impostor(head); err != nil {
			return nil, err
		}
		at := &location{driver: driver, options: options}
		if file.Path == "" {
			name := "data" + filepath.Ext(file.Name)
			return at, at.mount(ctx, name, map[string]decode.File{name: file})
		}
		// GDAL reads a prefix such as GPKG: in a relative path as an instruction.
		at.path, err = filepath.Abs(file.Path)
		return at, err
	})
}

// mount copies files into GDAL's memory for as long as at is in use, and points at to main.
func (at *location) mount(ctx context.Context, main string, files map[string]decode.File) error {
	folder := gdal.NewFolder()
	runtime.AddCleanup(at, gdal.Folder.Remove, folder)
	at.path = folder.Path(main)
	for name, file := range files {
		data, err := file.Bytes(ctx)
		if err != nil {
			return err
		}
		if err := folder.Put(name, data); err != nil {
			return err
		}
	}
	return nil
}

// use opens the dataset for the length of f.
func (find locator) use(ctx context.Context, f func(*location, *gdal.Dataset) error) error {
	at, err := find(ctx)
	if err != nil {
		return err
	}
	defer runtime.KeepAlive(at)
	dataset, err := gdal.Open(at.path, at.driver, at.options...)
	if err != nil {
		return gdal.Unreadable(err)
	}
	defer func() { _ = dataset.Close() }()
	return f(at, dataset)
}

// layers lists a dataset's layers. A lone one gets no name of its own.
func (find locator) layers(ctx context.Context, file string, options func(string) source.Options) (layers []source.Layer, err error) {
	err = find.use(ctx, func(_ *location, dataset *gdal.Dataset) error {
		names, err := dataset.LayerNames()
		names = slices.DeleteFunc(names, func(name string) bool { return name == "layer_styles" })
		for _, stored := range names {
			name := stored
			if len(names) == 1 {
				name = ""
			}
			layers = append(layers, &layer{name: name, stored: stored, file: file, find: find, options: options(name)})
		}
		return err
	})
	return layers, err
}

// GeoPackage gives the tables and views of a GeoPackage.
func GeoPackage(ctx context.Context, file decode.File, options func(string) source.Options) ([]source.Layer, error) {
	return locateGeoPackage(file).layers(ctx, file.Name, options)
}

// GeoPackageTable gives the table or view stored as the layer name. It reads nothing.
func GeoPackageTable(file decode.File, name, stored string, options source.Options) source.Layer {
	return &layer{name: name, stored: stored, file: file.Name, find: locateGeoPackage(file), options: options}
}

func locateGeoPackage(file decode.File) locator {
	// SQLite makes files beside a database unless it is told that it never changes.
	return locate(file, gdal.GeoPackage, "IMMUTABLE=YES", "LIST_ALL_TABLES=NO")
}

// Geodatabase gives the layers of a file geodatabase: the folder at path, or if that is "", the files given.
func Geodatabase(ctx context.Context, name, path string, files []decode.File, options func(string) source.Options) ([]source.Layer, error) {
	return locator(decode.Once(func(ctx context.Context) (at *location, err error) {
		at = &location{driver: gdal.Geodatabase}
		if path != "" {
			at.path, err = filepath.Abs(path)
			return at, err
		}
		named := map[string]decode.File{}
		for _, file := range files {
			named["data.gdb/"+file.Name] = file
		}
		return at, at.mount(ctx, "data.gdb", named)
	})).layers(ctx, name, options)
}

// FlatGeobuf gives the layer of a FlatGeobuf file. It reads nothing.
func FlatGeobuf(file decode.File, options source.Options) source.Layer {
	return &layer{file: file.Name, find: locate(file, gdal.FlatGeobuf), options: options}
}

// GPX gives those of waypoints, routes, tracks, route_points and track_points that have rows.
func GPX(ctx context.Context, file decode.File, options func(string) source.Options) ([]source.Layer, error) {
	var layers []source.Layer
	for find, i := locate(file, gdal.GPX), 0; i < len(gpxLayers); i++ {
		l := &layer{name: gpxLayers[i], stored: gpxLayers[i], file: file.Name, find: find, options: options(gpxLayers[i])}
		rows, _, err := l.Read(ctx, source.Request{})
		if err != nil {
			return nil, fmt.Errorf("its XML is damaged or cut short: %w", err)
		}
		if rows.Len > 0 {
			layers = append(layers, l)
		}
	}
	return layers, nil
}

var gpxLayers = []string{"waypoints", "routes", "tracks", "route_points", "track_points"}
