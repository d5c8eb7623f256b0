package report

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/geoplan/geoplan/internal/par"
	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

// Failure returns the outcome of a request that ended in err.
func Failure(status plan.Status, err error) plan.Outcome {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		err = plan.Errorf(plan.CodeCancelled, "the work was interrupted")
	}
	if fault, ok := errors.AsType[*par.Panic](err); ok {
		hint := "Please report it, with what the same command prints under GEOPLAN_DEBUG=1."
		if os.Getenv("GEOPLAN_DEBUG") != "" {
			hint = string(fault.Stack)
		}
		err = plan.Errorf(plan.CodeFailed, "%v", err).WithHint("%s", hint)
	}
	o := plan.Outcome{Status: status, Diagnostics: plan.Diagnostics(err, plan.CodeFailed)}
	Complete(&o)
	return o
}

// Complete makes an outcome ready to hand out: it has its version, no nil lists,
// and, unless it is an answer, a summary that fits its status.
func Complete(o *plan.Outcome) {
	o.Version = plan.OutcomeVersion
	o.Rows, o.Method, o.Diagnostics = orEmpty(o.Rows), orEmpty(o.Method), orEmpty(o.Diagnostics)
	if o.Units == nil {
		o.Units = map[string]string{}
	}
	if o.Sources == nil {
		o.Sources = map[string]string{}
	}
	if o.Status != plan.StatusAnswered {
		o.Summary = sentence(verdict(o))
	}
}

func orEmpty[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

func verdict(o *plan.Outcome) string {
	faults := ofSeverity(o.Diagnostics, plan.SeverityError)
	var first plan.Diagnostic
	if len(faults) > 0 {
		first = faults[0]
	}
	switch {
	case o.Status == plan.StatusOK:
		return "The plan passes the check" + cost(o)
	case o.Status == plan.StatusNeedsApproval:
		return "The plan needs approval, so nothing ran"
	case o.Status == plan.StatusRejected && len(faults) == 1:
		return "The plan was rejected" + at(first.Step) + ": " + first.Message
	case o.Status == plan.StatusRejected:
		return "The plan was rejected for " + words.Plural(len(faults), "fault") + "; nothing ran"
	case o.Status == plan.StatusUnclear && len(faults) == 0:
		return "The question is unclear"
	case first.Code == plan.CodeAmbiguous:
		return "The question is ambiguous: " + first.Message
	case o.Status == plan.StatusUnclear:
		return "The question cannot be answered: " + first.Message
	case o.FailedAt != nil && o.Status == plan.StatusStopped:
		return "The run stopped" + at(*o.FailedAt) + ": " + first.Message
	case o.FailedAt != nil:
		return "The run ended" + at(*o.FailedAt) + ": " + first.Message
	}
	return "Error: " + first.Message
}

func at(step string) string {
	if step == "" {
		return ""
	}
	return fmt.Sprintf(" at %q", step)
}

func cost(o *plan.Outcome) string {
	e := o.Estimate
	if e == nil {
		return ""
	}
	duration := "under a second"
	if e.Seconds >= 1 {
		duration = "about " + quantity(float64(int64(e.Seconds+0.5)), "s")
	}
	text := fmt.Sprintf(". Its %s should take %s and %s", strings.TrimPrefix(words.Plural(len(o.Method), "step"), "1 "), duration, Bytes(e.Bytes))
	if e.Peak != "" {
		text += fmt.Sprintf("; the peak is %q, with about %s", e.Peak, words.Plural(e.Rows, "row"))
	}
	return text
}
