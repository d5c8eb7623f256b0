// Package note words the cautions that a step can give, so that they read the same on every back end.
// The back end counts; nothing here looks at data.
package note

import (
	"slices"

	"github.com/geoplan/geoplan/internal/expr"
	"github.com/geoplan/geoplan/internal/op"
	"github.com/geoplan/geoplan/internal/words"
	"github.com/geoplan/geoplan/plan"
)

// ByCount picks the form of a word that agrees with a count.
func ByCount(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// Undecided tells of rows for which a condition is null; missing names the fields that are null in some of them.
func Undecided(b op.Bound, n int, missing []string) plan.Diagnostic {
	cause, hint := "the condition has no value", "Look for a division by zero, text that is not a number, or a row without a shape."
	if missing != nil {
		cause = words.List(missing, "or") + " is null"
		hint = "To keep such rows, add OR " + expr.Ident(missing[0]) + " IS NULL."
	}
	return plan.Notef(plan.CodeNullsSkipped, "%s of %s could not be judged and %s left out, because %s there",
		words.Plural(n, "row"), b.Inputs[0], ByCount(n, "was", "were"), cause).WithHint("%s", hint)
}

// Skipped tells of the nulls that an aggregate left out.
func Skipped(call expr.Aggregate, n int) plan.Diagnostic {
	return plan.Notef(plan.CodeNullsSkipped, "%s leaves out %s without a value", call.Text, words.Plural(n, "row"))
}

// Valueless tells of rows left out for a null in a field.
func Valueless(b op.Bound, n int, field string) plan.Diagnostic {
	return plan.Notef(plan.CodeNullsSkipped, "%s leaves out %s without %s", b.Op.Name, words.Plural(n, "row"), field)
}

// Untimed tells of rows left out for having no time.
func Untimed(b op.Bound, n int, field string) plan.Diagnostic {
	return plan.Notef(plan.CodeNullsSkipped, "%s of %s without a %s %s left out", words.Plural(n, "row"), b.Inputs[0], field, ByCount(n, "is", "are"))
}

// Incomplete warns of periods that the record does not fill, and names the starts of a few.
func Incomplete(short, all int, starts []string) plan.Diagnostic {
	return plan.Warnf(plan.CodePartialCoverage, "%s of %s %s incomplete, such as from %s", words.Count(short), words.Plural(all, "period"),
		ByCount(short, "is", "are"), words.List(starts, "and")).WithHint("Sums and counts there are too low, and other values rest on fewer readings.")
}

// NothingBefore tells of rows for which a join in time found no partner.
func NothingBefore(b op.Bound, n int) plan.Diagnostic {
	return plan.Notef(plan.CodeUnmatchedKeys, "%s of %s found no row of %s at or soon enough before", words.Plural(n, "row"), b.Inputs[0], b.Inputs[1])
}

// RankedLast tells of rows that a limited sort could not rank.
func RankedLast(b op.Bound, n int, field string) plan.Diagnostic {
	return plan.Notef(plan.CodeNullsSkipped, "%s of %s %s no %s and came last in the ranking", words.Plural(n, "row"), b.Inputs[0], ByCount(n, "has", "have"), field)
}

// Tie says that only the input's order chose the last row that a sort kept.
func Tie(b op.Bound, field, value string) plan.Diagnostic {
	return plan.Notef(plan.CodeBorderline, "the limit cuts through a tie: a row left out also has %s %.60s", field, value).
		WithHint("The earlier row of %s was kept. Raise the limit, or sort by a second field as well.", b.Inputs[0])
}

// Repeated names, for a field, the join that copied its values onto several rows.
type Repeated map[string]string

// By names the join that repeated all of the fields, if one did.
func (r Repeated) By(fields []string) (join string) {
	for _, name := range fields {
		if join = r[name]; join == "" {
			break
		}
	}
	return join
}

// Repeats warns of a sum over values that a join copied onto several rows.
func Repeats(sum expr.Aggregate, join string) plan.Diagnostic {
	return plan.Warnf(plan.CodeDoubleCounting, "%s may count the same amount more than once, because step %q copied %s onto several rows",
		sum.Text, join, words.List(sum.Fields, "and")).
		WithHint("Sum before that step, or choose rows with select_by_location or summarize, which take each once.")
}

// SumOfSizes finds the sum, if there is one, for which shapes that overlap count twice. One of areas comes first.
func SumOfSizes(calls []expr.Aggregate) (sized *expr.Aggregate) {
	for _, call := range calls {
		if call.Func == "sum" && (slices.Contains(call.Measures, "area") || sized == nil && len(call.Measures) > 0) {
			sized = &call
		}
	}
	return sized
}

// Overlaps warns of a sum of sizes over shapes that repeat or overlap. It gives nothing where none does.
func Overlaps(sum expr.Aggregate, input string, duplicates, overlapping int) []plan.Diagnostic {
	var causes []string
	if duplicates > 0 {
		causes = append(causes, words.Plural(duplicates, "shape")+ByCount(duplicates, " repeats", " repeat")+" another")
	}
	hint := "Use collect or dissolve first, or measure before the step that repeats them."
	if slices.Contains(sum.Measures, "area") {
		hint = "For the ground covered, dissolve the areas first."
		if overlapping > 0 {
			// The count may come from a sample.
			causes = append(causes, "about "+words.Plural(overlapping, "area")+ByCount(overlapping, " overlaps", " overlap")+" another")
		}
	}
	if causes == nil {
		return nil
	}
	return []plan.Diagnostic{plan.Warnf(plan.CodeDoubleCounting, "%s may count the same ground more than once: in %s, %s",
		sum.Text, input, words.List(causes, "and")).WithHint("%s", hint)}
}

// UnequalCells warns of a plain mean over cells of which the largest are spread times the area of the smallest.
func UnequalCells(mean *expr.Node, spread float64) plan.Diagnostic {
	return plan.Warnf(plan.CodeMeanOfRates, "%s gives every cell the same weight, though the largest are %.2f times the area of the smallest", mean, spread).
		WithHint("For a mean over the ground, use sum(%s * $area) / sum($area).", mean.Args[0])
}
