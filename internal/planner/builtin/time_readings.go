package builtin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/geoplan/geoplan/internal/catalog"
	"github.com/geoplan/geoplan/internal/unit"
	"github.com/geoplan/geoplan/plan"
)

// readings gives the rows asked about.
func (s *study) readings(b *builder, q *query) string {
	subject := *q.subject
	if s.typ.Kind == plan.Raster {
		var values plan.Map
		for _, v := range s.variables {
			values = append(values, plan.Entry{Key: v.Name, Value: "max(" + v.ident() + ")"})
		}
		subject.rows = b.aggregate("readings", s.name, s.time.Name, values)
	}
	used := []*variable{s.of}
	for _, t := range s.thresholds {
		used = append(used, t.of)
	}
	if i := slices.IndexFunc(used, func(v *variable) bool { return v != nil && v.isRunningTotal() }); i >= 0 {
		subject.rows = s.increments(b, used[i], cmp.Or(subject.rows, s.name))
	}
	if s.zone != "" {
		subject.conditions = s.zoned(b, subject.conditions)
	}
	if t := s.wholePeriods(b); t != nil {
		subject.add(t, 0)
	}
	rows := b.set(&subject)
	if s.places != nil {
		key := sharedKey(s.layer, s.places.layer)
		b.assume("%s and %s are matched by %s", s.name, s.places.layer.name, key.Name)
		rows = b.step("at_"+s.places.layer.name, "join", map[string]any{"on": key.Name, "keep": "matched"}, rows, b.set(s.places))
	}
	return rows
}

// increments replaces a running total by what it comes to in each period after which it restarts.
func (s *study) increments(b *builder, v *variable, rows string) string {
	every, zone := v.restarts()
	finer := func(other string) bool { return other != "" && cadenceLengths[other] < cadenceLengths[every] }
	partial := slices.ContainsFunc(s.spans, func(each span) bool {
		return every == "year" && !each.wholeYears() || every == "month" && (each.start.Day() != 1 || each.end.Day() != 1)
	})
	if every == "" || finer(s.base) || finer(s.groups.every) || partial || s.window.value > 0 || s.zone != "" && s.zone != zone {
		b.refuse(unanswerable("%s is a running total, and its description does not say that it restarts with each period asked about", v.Name).
			WithHint(`Describe it in geoplan.yaml, as in "accumulated since midnight UTC", and ask about whole periods.`))
		return rows
	}
	b.assume("%s is a running total that restarts each %s, so each %s counts with its highest value", v.Name, every, every)
	if profile := s.time.profile(); s.time.Type == plan.Time &&
		(!profile.Complete || every == "hour" || strings.Contains(fmt.Sprint(profile.Values), "T00:00:00")) {
		b.assume("a reading on the stroke of a restart belongs to the %s that it ends", every)
		rows = b.compute("ending", rows, plan.Map{{Key: s.time.Name, Value: s.time.ident() + " - 1 s"}})
	}
	params := map[string]any{"time": s.time.Name, "every": every, "values": plan.Map{{Key: "reached", Value: "max(" + v.ident() + ")"}}}
	if zone != "" && s.time.Type == plan.Time {
		params["zone"] = zone
	}
	if s.key != nil {
		params["by"] = s.key.Name
	}
	rows = b.step("restarts", "resample", params, rows)
	if s.time.Name != "time" {
		rows = b.compute("dated", rows, plan.Map{{Key: s.time.Name, Value: "time"}})
	}
	record := *s.record
	record.step, s.record = cadenceLengths[every], &record
	return rows
}

// zoned moves the stretches of time asked about to the study's zone.
func (s study) zoned(b *builder, conditions []clause) []clause {
	zone, err := time.LoadLocation(s.zone)
	conditions = slices.Clone(conditions)
	for i, c := range conditions {
		t, ok := asTest(c.condition)
		if !ok || !strings.Contains(t.where, s.time.ident()) {
			continue
		}
		j := slices.IndexFunc(s.spans, func(each span) bool { return each.test == t })
		if values := s.time.profile().Values; j < 0 && zone == time.UTC && len(values) > 0 &&
			!slices.ContainsFunc(values, func(v catalog.ValueCount) bool { return !strings.HasSuffix(v.Value, "Z") }) {
			continue // the data's own clock is the one asked for
		}
		if j < 0 || err != nil {
			b.unsupported(t.text + " in another time zone")
			continue
		}
		conditions[i].condition = &test{where: s.spans[j].testIn(s.time, zone), text: t.text, label: t.label}
	}
	return conditions
}

// valueOf gives a variable's value in a unit, or in its own. A flux that is to be summed becomes what fell in one step.
func (s study) valueOf(b *builder, v *variable, want unit.Unit, summed bool) string {
	value := v.ident()
	if v.isRunningTotal() {
		value = "reached"
	} else if guard := b.guard(v.field); guard != "" {
		value = "CASE WHEN " + guard + " THEN " + value + " END"
	}
	in := func(u unit.Unit) string { return "convert(" + value + ", '" + u.String() + "')" }
	switch {
	case v.isFlux() && (summed || converts(want, millimetres)):
		if s.step == 0 || s.step > cadenceLengths["week"] || !want.IsNone() && !converts(want, millimetres) {
			b.refuse(unanswerable("%s is a rate, and its readings are not evenly spaced, so it cannot be added up", v.label()).WithHint("Ask for its average, in mm/day."))
		}
		b.assume("%s is a rate, and each reading holds for %s h", v.label(), formatNumber(s.step.Hours()))
		value = in(millimetresADay) + " * " + formatNumber(s.step.Seconds()) + " s"
		return in(cmp.Or(want, millimetres))
	case v.isFlux() && want.IsNone() && !v.unit.Compatible(millimetresADay):
		return in(millimetresADay)
	case want.IsNone() || want.Equal(v.unit):
		return value
	case !converts(v.unit, want):
		b.refuse(unanswerable("%s of %s is not known to be in %s", v.label(), s.name, want).WithHint("Leave the unit out, or set the field's unit in geoplan.yaml."))
	case v.Unit == "":
		b.assume("the unit of %s is %s, as its name says", v.Name, v.unit)
		value = "(" + value + ") * 1 " + v.unit.String()
	}
	return in(want)
}
