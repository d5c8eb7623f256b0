// Package gdal is a thin binding to GDAL's C API. A file is opened with one
// named driver, never by GDAL's guess, so that no file can pose as a VRT and
// read others. GDAL's messages become errors and are never printed.
package gdal

/*
#cgo linux LDFLAGS: -Wl,--as-needed -ldl
#cgo pkg-config: gdal
#include "bridge.h"
*/
import "C"

import (
	"errors"
	"os"
	"runtime"
	"sync"
	"unsafe"

	"github.com/geoplan/geoplan/plan"
)

// A Driver is one of the GDAL drivers that GeoPlan uses.
type Driver struct{ name string }

// The only drivers that files are opened with.
var (
	GeoPackage  = Driver{"GPKG"}
	Shapefile   = Driver{"ESRI Shapefile"}
	Geodatabase = Driver{"OpenFileGDB"}
	FlatGeobuf  = Driver{"FlatGeobuf"}
	GPX         = Driver{"GPX"}
	OSM         = Driver{"OSM"}
	GeoTIFF     = Driver{"GTiff"}
	NetCDF      = Driver{"netCDF"}
)

var start = sync.OnceValue(func() error {
	if reason := C.bridge_load(); reason != nil {
		return plan.Errorf(plan.CodeFailed, "the GDAL library cannot be loaded: %s", C.GoString(reason)).
			WithHint("Install the release of GDAL that GeoPlan was built with.")
	}
	C.bridge_start()
	var s cStrings
	defer s.free()
	for key, value := range map[string]string{
		// Nothing may be written beside a source.
		"GDAL_PAM_ENABLED":  "NO",
		"SHAPE_RESTORE_SHX": "NO",
		"CPL_TMPDIR":        os.TempDir(),
		"GDAL_SKIP":         "VRT OGR_VRT",
		// By default the winding of rings is trusted, and a second island wound the wrong way becomes a hole.
		"OGR_ORGANIZE_POLYGONS": "DEFAULT",
		// The faster index refuses extracts whose nodes are not sorted.
		"OSM_USE_CUSTOM_INDEXING": "NO",
	} {
		C.CPLSetConfigOption(s.of(key), s.of(value))
	}
	C.GDALAllRegister()
	return nil
})

// Version is the release of the GDAL library in use, such as "3.6.2".
func Version() (version string, err error) {
	err = call(func(s *cStrings) bool {
		version = C.GoString(C.GDALVersionInfo(s.of("RELEASE_NAME")))
		return true
	})
	return version, err
}

// errRefused is the error of a call that failed without a message from GDAL.
var errRefused = errors.New("GDAL gave no reason")

// Unreadable gives the likely cause where GDAL failed on a file without a reason, and any other error as it is.
func Unreadable(err error) error {
	if errors.Is(err, errRefused) {
		return errors.New("it is damaged, or not in the format that its name says")
	}
	return err
}

// call runs f, which reports success, and returns the first error that GDAL
// raised meanwhile: drivers often raise one and carry on with less data.
func call(f func(*cStrings) bool) error {
	if err := start(); err != nil {
		return err
	}
	// GDAL's errors belong to a thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var s cStrings
	defer s.free()
	C.bridge_reset()
	ok := f(&s)
	if message := C.GoString(C.bridge_failure()); message != "" {
		return errors.New(message)
	}
	if !ok {
		return errRefused
	}
	return nil
}

// cStrings owns the C memory of one call's arguments.
type cStrings []unsafe.Pointer

func (s *cStrings) of(text string) *C.char {
	p := C.CString(text)
	*s = append(*s, unsafe.Pointer(p))
	return p
}

// list makes a list that ends in NULL.
func (s *cStrings) list(texts ...string) **C.char {
	p := (**C.char)(C.calloc(C.size_t(len(texts)+1), C.size_t(unsafe.Sizeof(uintptr(0)))))
	*s = append(*s, unsafe.Pointer(p))
	for i, text := range texts {
		unsafe.Slice(p, len(texts))[i] = s.of(text)
	}
	return p
}

func (s *cStrings) free() {
	for _, p := range *s {
		C.free(p)
	}
}

// takeList copies and frees a list that GDAL made.
func takeList(list **C.char) []string {
	defer C.CSLDestroy(list)
	var texts []string
	for _, p := range unsafe.Slice(list, C.CSLCount(list)) {
		texts = append(texts, C.GoString(p))
	}
	return texts
}
