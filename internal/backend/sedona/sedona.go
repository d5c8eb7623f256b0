// Package sedona runs plans as Spark SQL, with Apache Sedona's functions.
//
// Each step is stored as Parquet in a scratch folder, so a lost worker costs only its tasks, and what the gates
// need is counted in the cluster. Nothing is handed over, since the data may not fit here: what SQL would get wrong is refused.
package sedona

import (
	"context"
	"maps"
	"os"
	"strings"

	"github.com/geoplan/geoplan/internal/backend"
	"github.com/geoplan/geoplan/internal/op"
	"github.com/geoplan/geoplan/internal/verify"
	"github.com/geoplan/geoplan/plan"
)

var translations = func() map[string]func(*step) string {
	all := maps.Clone(rowQueries)
	maps.Copy(all, relationQueries)
	maps.Copy(all, shapeQueries)
	return all
}()

type engine struct{}

// New returns the Sedona back end.
func New() backend.Backend { return engine{} }

func (engine) Name() string { return "sedona" }

func unsupported(what string) plan.Diagnostic {
	return plan.Errorf(plan.CodeUnsupported, "the sedona back end cannot %s", what).WithHint("Use --backend embedded or postgis.")
}

func (engine) Supports(b op.Bound) error {
	switch {
	case translations[b.Op.Name] == nil:
		return unsupported("run " + b.Op.Name)
	case b.NetworkInput() >= 0:
		return unsupported("run " + b.Op.Name + " on a network")
	case b.ReadsRaster():
		return unsupported("run " + b.Op.Name + " on a raster")
	}
	return nil
}

// Refusals translates the program, and so refuses just what a run would.
func (engine) Refusals(ctx context.Context, p *verify.Program) (reasons []plan.Diagnostic) {
	w, held := newWork(""), map[string]*relation{}
	for _, s := range p.Sources {
		held[s.Name] = w.outline(s)
		if s.Type.Stream || s.Type.Kind != plan.Features && s.Type.Kind != plan.Table {
			reasons = append(reasons, unsupported("read "+s.Name+", which is no stored table").At(s.Name))
		}
		for _, f := range held[s.Name].fields {
			if f.Type == plan.Time {
				reasons = append(reasons, unsupported("keep the time zones of "+s.Name+"."+f.Name).At(s.Name))
			}
		}
	}
	for _, b := range p.Steps {
		if reasons != nil {
			break
		}
		s := w.translate(ctx, b, backend.InputsOf(b, held))
		held[b.Name], reasons = s.out, plan.Diagnostics(s.err, plan.CodeUnsupported)
		for i := range reasons {
			reasons[i] = reasons[i].At(b.Name)
		}
	}
	return reasons
}

func (engine) Approvals(context.Context, *verify.Program) []plan.Diagnostic {
	_, address, _ := strings.Cut(os.Getenv("GEOPLAN_SPARK"), "://")
	if host, _, _ := strings.Cut(address, ":"); host == "" || host == "localhost" || host == "127.0.0.1" {
		return nil
	}
	return []plan.Diagnostic{plan.Errorf(plan.CodeApproval, "the plan's data would be read by the cluster that GEOPLAN_SPARK names").WithHint("To keep it on this machine, use --backend embedded.")}
}

func (engine) Open(context.Context, backend.Options) (backend.Session, error) {
	scratch, err := os.MkdirTemp(os.Getenv("GEOPLAN_SPARK_SCRATCH"), "geoplan-spark-")
	if err != nil {
		return nil, plan.Errorf(plan.CodeFailed, "there is no scratch folder for Spark: %v", err).WithHint("Set GEOPLAN_SPARK_SCRATCH to a folder that every worker can write.")
	}
	d, err := startDriver()
	if err != nil {
		_ = os.Remove(scratch)
		return nil, err
	}
	return &session{newWork(absolute(scratch)), d}, nil
}
