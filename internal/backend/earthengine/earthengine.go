// Package earthengine runs plans in Google Earth Engine.
//
// Each step becomes an expression graph over those of its inputs. Nothing is
// stored there: one request a step asks for what the gates need to know, and
// the result is fetched at the end. What would not mean the same as in the
// embedded engine is refused by the check.
package earthengine

import (
	"context"
	"slices"

	"github.com/geoplan/geoplan/internal/backend"
	"github.com/geoplan/geoplan/internal/format/ee"
	"github.com/geoplan/geoplan/internal/op"
	"github.com/geoplan/geoplan/internal/verify"
	"github.com/geoplan/geoplan/plan"
)

// A translation gives the graph of a step's output.
type translation func(*step) *ee.Node

var (
	onRows = map[string]translation{
		"select": selectRows, "compute": computeFields, "keep_fields": computeFields, "aggregate": aggregateRows, "sort": sortRows,
		"select_by_location": selectByLocation, "intersect": intersect, "difference": trim, "clip": trim, "dissolve": aggregateRows,
		"geometry": writtenShape, "buffer": buffer, "centroid": centroid,
	}
	onCells = map[string]translation{
		"select": selectCells, "compute": computeBands, "clip": clipCells, "calc": calcCells, "reclassify": reclassify,
		"focal": focal, "composite": composite, "aggregate": aggregateCells, "summarize": summarizeCells, "sample": sampleCells,
	}
)

type engine struct{}

// New returns the Earth Engine back end.
func New() backend.Backend { return engine{} }

func (engine) Name() string { return "earthengine" }

func unsupported(what, hint string) plan.Diagnostic {
	return plan.Errorf(plan.CodeUnsupported, "the earthengine back end cannot %s", what).WithHint("%s", hint)
}

const useEmbedded = "Use --backend embedded, which can also read Earth Engine's assets."

// Supports goes by the operation alone; [engine.Refusals] looks at the rest.
func (engine) Supports(b op.Bound) error {
	if onRows[b.Op.Name] == nil && onCells[b.Op.Name] == nil {
		return unsupported("run "+b.Op.Name, useEmbedded)
	}
	return nil
}

// Refusals translates the program over stand-ins for its sources, and so refuses just what a run would.
func (engine) Refusals(ctx context.Context, p *verify.Program) (reasons []plan.Diagnostic) {
	if p.Plan.Planar {
		return []plan.Diagnostic{unsupported("run a planar plan", useEmbedded)}
	}
	held := map[string]*data{}
	for _, s := range p.Sources {
		if err := admit(ctx, s); err != nil {
			reasons = append(reasons, plan.Diagnostics(err, plan.CodeUnsupported)[0].At(s.Name))
		}
		held[s.Name] = outline(s)
	}
	for _, b := range p.Steps {
		s := translate(ctx, b, backend.InputsOf(b, held))
		if held[b.Name] = s.out; s.err != nil {
			reasons = append(reasons, plan.Diagnostics(s.err, plan.CodeUnsupported)[0].At(b.Name))
		}
	}
	return reasons
}

func isAsset(ctx context.Context, s verify.Source) bool {
	_, ok := s.Layer.Asset(ctx)
	return ok
}

func (engine) Holds(ctx context.Context, sources []verify.Source) bool {
	return !slices.ContainsFunc(sources, func(s verify.Source) bool { return !isAsset(ctx, s) })
}

func (engine) Approvals(ctx context.Context, p *verify.Program) (reasons []plan.Diagnostic) {
	for _, s := range p.Sources {
		if !isAsset(ctx, s) {
			reasons = append(reasons, plan.Errorf(plan.CodeApproval, "%s would be sent to Google Earth Engine", s.Layer.Name).
				WithHint("Its rows travel in each request and do not become an asset. To keep them here, use --backend embedded."))
		}
	}
	return reasons
}

func (engine) Open(context.Context, backend.Options) (backend.Session, error) {
	client, err := ee.Connect()
	return session{client}, err
}
