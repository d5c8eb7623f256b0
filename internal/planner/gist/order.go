package gist

import (
	"slices"
	"strings"
)

// An order asks for the highest or the lowest.
type order struct {
	*part
	high bool
	// by is what its word compares, if it says: size, length, date, most or extreme.
	by string
}

// order takes the words that rank, or gives nil.
func (s *sentence) order() (o *order) {
	for _, p := range s.all("best worst") {
		s.judge(p)
	}
	for _, p := range s.all("high low") {
		if o == nil {
			o = &order{part: p, high: p.is("high")}
		}
		s.require(o.high == p.is("high"))
		if p.Text != "" {
			o.part, o.by = p, p.Text
		}
		s.drop(p)
	}
	if o != nil {
		s.take("sort")
	}
	return o
}

// judge turns "best" or "worst" into high or low, where the field that is ranked by says which it is.
func (s *sentence) judge(p *part) {
	f := only(s.where(func(q *part) bool { return q.is(FieldRole) && q.Field.Kind == Number }))
	if f == nil {
		return
	}
	good := slices.ContainsFunc([]string{"quality", "grade", "yield", "rating", "coverage", "productivity", "efficiency"}, f.Field.Says)
	bad := slices.ContainsFunc([]string{"noise", "pollution", "delay", "damage", "loss", "erosion", "risk", "severity", "deprivation", "contamination", "response", "wait"}, f.Field.Says) ||
		strings.HasSuffix(f.Field.Unit.String(), "g/m3")
	if good = good || !bad && s.has("sort") && p.is("best") && !f.Field.Money; good != bad {
		p.Role = either(p.is("best") == good, "high", "low")
	}
}

func (s *sentence) ranksByMost() bool {
	return slices.ContainsFunc(s.all("high low"), func(p *part) bool { return p.Text == "most" })
}

func (o *order) statistic() string { return either(o.high, "maximum", "minimum") }

func (o *order) lead(n string) string {
	return either(o.high, "top ", "bottom ") + n + " "
}

// howMany takes the N of "top N", or gives what stands for none.
func (s *sentence) howMany(otherwise string) string {
	b := only(s.where(func(p *part) bool {
		return p.is(BoundRole) && p.Op == "" && p.Unit.IsNone() && !p.Money && p.Low == float64(int(p.Low)) && p.Low >= 1 && p.Low <= 1000
	}))
	if b == nil {
		return otherwise
	}
	s.drop(b)
	return number(b.Low)
}
