package builtin

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/geoplan/geoplan/internal/knowledge"
	"github.com/geoplan/geoplan/plan"
)

// A link lets a question speak of a table and of the features that its key names as of one layer.
type link struct {
	table, features *layer
	key             string
	// single is set where the table has at most a row for each feature.
	single bool
	// ofRows is set where the table is named before the features, so that it is what is counted.
	ofRows bool
}

// maxLinks bounds the links that are tried for one question.
const maxLinks = 3

// readLinked reads a question with each of its links in turn, and loose names. It gives nil or a plan.
func readLinked(lex *lexicon, question string) *Reading {
	defer func(was bool) { lex.loose = was }(lex.loose)
	lex.loose = true
	for _, k := range newParser(lex, question).links() {
		if reading := read(k.lexicon(lex), question, newParser); reading.Plan != nil && k.join(reading.Plan) {
			reading.loose = true
			return reading
		}
	}
	return nil
}

// links gives those of which a question names either side.
func (p *parser) links() (found []link) {
	all, named := p.searchable(), p.namedLayers(0, len(p.tokens))
	for _, table := range all {
		for _, features := range all {
			if table.typ.Kind != plan.Table || features.typ.Kind != plan.Features || !slices.Contains(named, table) && !slices.Contains(named, features) {
				continue
			}
			if key := sharedKey(table, features); key != nil && len(found) < maxLinks {
				own := table.fieldNamed(key.Name)
				found = append(found, link{table, features, key.Name, own != nil && own.identifies(), p.firstMention(table) < p.firstMention(features)})
			}
		}
	}
	return found
}

func (p *parser) firstMention(l *layer) (at int) {
	for at < len(p.tokens) && !slices.Contains(p.namedLayers(at, at+1), l) {
		at++
	}
	return at
}

func (l *layer) fieldNamed(name string) *field {
	if i := slices.IndexFunc(l.describe().fields, func(f *field) bool { return strings.EqualFold(f.Name, name) }); i >= 0 {
		return l.fields[i]
	}
	return nil
}

// sides gives the layer whose rows those of the join are, and the one that lends it fields.
func (k link) sides() (host, lender *layer) {
	if k.single {
		return k.features, k.table
	}
	return k.table, k.features
}

// lexicon gives one in which the host has the lender's fields, and the features' shapes.
// A feature's numbers are not lent to its many rows, which would count them over again.
func (k link) lexicon(lex *lexicon) *lexicon {
	host, lender := k.sides()
	joined, both := *lex, *host
	both.lex, both.names, both.values, both.fields = &joined, maps.Clone(host.names), nil, nil
	both.typ = k.features.typ
	both.typ.Fields, both.typ.Estimate, both.typ.Time = nil, host.typ.Estimate, host.typ.Time
	// A table with one number for each feature is named after it: "the biggest harvest".
	var amount *field
	if numbers := slices.DeleteFunc(slices.Clone(lender.fields), func(f *field) bool { return !f.numeric() || f.Name == k.key }); k.single && len(numbers) == 1 {
		amount = numbers[0]
	}
	for _, f := range slices.Concat(host.fields, lender.fields) {
		lent := f.layer == lender
		if lent && (host.fieldNamed(f.Name) != nil || !k.single && (f.numeric() || f.Type.Temporal())) {
			continue
		}
		own, profile := *f, *f.profile()
		if lent && !k.single {
			profile.Rows = int(max(host.typ.Estimate.Rows, int64(profile.Rows+1)))
		}
		if own.layer, own.profiled = &both, &profile; f == amount {
			own.keys = append(slices.Clip(own.keys), knowledge.KeyOf(lender.name))
		}
		both.fields, both.typ.Fields = append(both.fields, &own), append(both.typ.Fields, f.Field)
	}
	for key, role := range lender.names {
		if (k.single || k.ofRows) && !slices.ContainsFunc(lender.fields, func(f *field) bool { return slices.Contains(f.keys, key) }) && (amount == nil || key != knowledge.KeyOf(lender.name)) {
			both.names[key] = max(both.names[key], min(role, looseName))
		}
	}
	both.lender = lender
	joined.layers = slices.Clone(lex.layers)
	joined.layers[slices.Index(lex.layers, host)] = &both
	if k.single {
		joined.layers = slices.DeleteFunc(joined.layers, func(l *layer) bool { return l == lender })
	}
	return &joined
}

// join puts the step that makes the host what the plan took it for. It reports false if the plan does not read the host.
func (k link) join(made *plan.Plan) bool {
	host, lender := k.sides()
	name, used := slug(host.name)+"_with_"+slug(lender.name), false
	for _, step := range made.Steps {
		for i, input := range step.Inputs {
			if input == host.name {
				step.Inputs[i], used = name, true
			}
		}
	}
	if !used || slices.ContainsFunc(made.Steps, func(s plan.Step) bool { return s.Name == lender.name }) {
		return false
	}
	params, left := map[string]any{"on": k.key}, ""
	if !k.single {
		params["keep"], left = "matched", ", and rows with no match are left out"
	}
	made.Steps = slices.Insert(made.Steps, 0, plan.Step{Name: name, Op: "join", Inputs: []string{k.features.name, k.table.name}, Params: params})
	made.Assumptions = append(made.Assumptions, fmt.Sprintf("%s and %s are matched by %s%s", k.table.name, k.features.name, k.key, left))
	return true
}
