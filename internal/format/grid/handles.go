package grid

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/geoplan/geoplan/internal/format/decode"
	"github.com/geoplan/geoplan/internal/gdal"
)

const (
	// maxIdle keeps a long series of scenes within the limit on open files.
	maxIdle = 64
	// linger is how long files stay open after the last read of any. HDF5 locks those that it has open.
	linger = 2 * time.Second
)

// A handle is an open file, which serves one goroutine at a time.
type handle interface{ Close() error }

// idle holds the handles not in use, the last used at the end.
var idle struct {
	sync.Mutex
	handles []idleHandle
	closer  *time.Timer
}

type idleHandle struct {
	handle
	at *mount
}

// use lends f an idle handle on the file, or else a new one.
func use[H handle](ctx context.Context, at *mount, open func() (H, error), f func(H) error) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	h, found := takeIdle(at).(H)
	if !found {
		if h, err = open(); err != nil {
			return gdal.Unreadable(err)
		}
	}
	if err := f(h); err != nil {
		// After a failure GDAL may give the same cells without complaint.
		_ = h.Close()
		return gdal.Unreadable(err)
	}
	putIdle(idleHandle{h, at})
	return nil
}

func takeIdle(at *mount) handle {
	idle.Lock()
	defer idle.Unlock()
	for i, h := range slices.Backward(idle.handles) {
		if h.at == at {
			idle.handles = slices.Delete(idle.handles, i, i+1)
			return h.handle
		}
	}
	return nil
}

func putIdle(h idleHandle) {
	idle.Lock()
	defer idle.Unlock()
	if idle.handles = append(idle.handles, h); len(idle.handles) > maxIdle {
		_ = idle.handles[0].Close()
		idle.handles = slices.Delete(idle.handles, 0, 1)
	}
	if idle.closer == nil {
		idle.closer = time.AfterFunc(linger, closeIdle)
	}
	idle.closer.Reset(linger)
}

func closeIdle() {
	idle.Lock()
	defer idle.Unlock()
	for _, h := range idle.handles {
		_ = h.Close() // it was only read
	}
	idle.handles = nil
}

// A lender lends a handle on one GeoTIFF.
type lender func(context.Context, func(*gdal.Dataset) error) error

func mounted(ctx context.Context, file decode.File, beside []decode.File) (lender, error) {
	at, err := mountFile(ctx, file, beside...)
	names := []string{file.Name}
	for _, side := range beside {
		names = append(names, side.Name)
	}
	return func(ctx context.Context, f func(*gdal.Dataset) error) error {
		return use(ctx, at, func() (*gdal.Dataset, error) { return gdal.OpenGeoTIFF(at.path, names) }, f)
	}, err
}

func streamed(file decode.File) lender {
	at := &mount{}
	return func(ctx context.Context, f func(*gdal.Dataset) error) error {
		content, err := file.Open(ctx)
		if err != nil {
			return err
		}
		defer func() { _ = content.Close() }()
		open := func() (*gdal.Stream, error) { return &gdal.Stream{}, nil }
		return use(ctx, at, open, func(s *gdal.Stream) error { return s.Use(content, content.Size(), f) })
	}
}
