// Package backend is what the runner needs of an engine. A back end only
// translates bound steps and reports on their output; the runner judges it.
package backend

import (
	"context"
	"time"

	"github.com/geoplan/geoplan/internal/geom"
	"github.com/geoplan/geoplan/internal/op"
	"github.com/geoplan/geoplan/internal/raster"
	"github.com/geoplan/geoplan/internal/table"
	"github.com/geoplan/geoplan/internal/verify"
	"github.com/geoplan/geoplan/plan"
)

// A Backend is an engine that can run plans.
type Backend interface {
	Name() string
	// Supports is asked at check time, and says why a step cannot run here.
	Supports(op.Bound) error
	Open(context.Context, Options) (Session, error)
}

// A Compiler is a back end that can print what it would run, as a program that runs without GeoPlan.
type Compiler interface {
	Compile(context.Context, *verify.Program, Options) (string, error)
}

// A Holder is a back end in which data lives. One that holds all of a plan's sources is its default.
type Holder interface {
	Holds(context.Context, []verify.Source) bool
}

// A Cautious back end says why a person must approve a run on it, such as that data would leave the machine.
type Cautious interface {
	Approvals(context.Context, *verify.Program) []plan.Diagnostic
}

// A Selective back end has reasons to refuse a checked program that no single step shows, such as where a source lies.
type Selective interface {
	Refusals(context.Context, *verify.Program) []plan.Diagnostic
}

// Options adjust a session.
type Options struct {
	// Stepwise turns off every shortcut: this is the reference that they must agree with.
	Stepwise bool
	// Sources are those that the session may be asked to load.
	Sources []verify.Source
}

// A Session holds the data of one run. Load may be called from several goroutines at once.
type Session interface {
	// Load reads a source, repairs it and brings it into the working frame.
	Load(context.Context, verify.Source) (Result, error)
	// Run carries out a step on its inputs. It gives up with [TooMany] as soon
	// as it has made more rows than the step's bounds allow.
	Run(context.Context, op.Bound, []Ref) (Result, error)
	// Put takes in rows that an earlier Read gave out.
	Put(context.Context, *table.Table, plan.Type) (Result, error)
	Read(context.Context, Ref) (*table.Table, error)
	// ReadRaster gives a raster, which stays readable after Close, and its first limit cells with data as rows.
	ReadRaster(ctx context.Context, ref Ref, t plan.Type, limit int) (*raster.Raster, *table.Table, error)
	Close() error
}

// A Fuser is a session that can run a chain of steps as one.
type Fuser interface {
	// Fusible reports whether next can take first's rows, as its first input, without their being stored.
	Fusible(first, next op.Bound) bool
	// Fuse reports on every step of a chain, though only the last has a Ref. The first
	// input of each step but the first is the step before it, whatever inputs says.
	Fuse(ctx context.Context, chain []op.Bound, inputs [][]Ref) ([]Result, error)
}

// Fatal wraps an error after which a session can do no more, such as a lost connection.
type Fatal struct{ Err error }

func (f Fatal) Error() string { return f.Err.Error() }
func (f Fatal) Unwrap() error { return f.Err }

// A Ref stands for rows that a session holds.
type Ref any

// InputsOf picks a step's inputs, in order, from what is held under each source's and step's name.
func InputsOf[T any](b op.Bound, held map[string]T) (inputs []T) {
	for _, name := range b.Inputs {
		inputs = append(inputs, held[name])
	}
	return inputs
}

// A Result is a back end's report on a source or a step.
type Result struct {
	Ref   Ref
	Count int
	// Engine names the back end that did the work, if this one handed it over.
	Engine string
	// Bytes is roughly what the rows would take to store.
	Bytes int64
	// Shapes is nil where the rows have no geometry, or none was needed.
	Shapes *Shapes
	// Cells is set for a raster, whose Count is of the cells with data.
	Cells *Cells
	// Fit is set where the step has learnt something.
	Fit *plan.Fit
	// End is set for a stream, and is when its record ends.
	End   *time.Time
	Notes []plan.Diagnostic
}

// Shapes describes the geometry of a result.
type Shapes struct {
	CRS string
	// Extent is empty where no row has a shape.
	Extent geom.Box
	// Invalid counts the invalid shapes, and Reason says what is wrong with the first.
	Invalid int
	Reason  string
}

// Cells describes a raster.
type Cells struct {
	CRS  string
	Grid raster.Grid
	// Min and Max bound its values; Min is the greater where none was looked at.
	Min, Max float64
}

// TooMany is the error of a step that has passed the most rows it may make.
type TooMany struct{}

func (TooMany) Error() string { return "too many rows" }
