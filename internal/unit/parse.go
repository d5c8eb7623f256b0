package unit

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/geoplan/geoplan/plan"
)

const (
	maxLength = 200
	maxPower  = 9
)

// Parse reads a unit in symbols or words: "km2", "sq km", "km/h", "kg m-2 s-1",
// "people per square mile". Empty text and "1" are no unit, and what is not
// recognised is opaque, so only text too long to be a unit is an error.
func Parse(text string) (Unit, error) {
	if len(text) > maxLength {
		return Unit{}, plan.Errorf(plan.CodeUnitMismatch, "%.40q… is too long to be a unit", text).
			WithHint("Write a unit such as m, km2 or mm/day.")
	}
	return Of(text), nil
}

// Of is [Parse] without the limit on length, for the unit of a field.
func Of(text string) Unit {
	text = strings.Join(strings.Fields(text), " ")
	if phrase, ok := phrases[strings.ToLower(text)]; ok {
		text = phrase
	}
	var terms []term
	for i, part := range strings.Split(normalise(text), "/") {
		if i > 0 && strings.TrimSpace(part) == "" {
			return named(text, 1)
		}
		for factor := range strings.SplitSeq(unbracket(part), "*") {
			u := parseFactor(strings.TrimSpace(factor))
			if i > 0 {
				u = u.Pow(-1)
			}
			terms = append(terms, u.list()...)
		}
	}
	return product(terms)
}

func normalise(text string) string {
	text = " " + text
	for pair := range slices.Chunk([]string{
		"**", "^", "·", " ", "⋅", " ", "µ", "u", "μ", "u", "⁻", "-", "¹", "1", "²", "2", "³", "3", " per ", "/",
	}, 2) {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

func unbracket(part string) string {
	part = strings.TrimSpace(part)
	if strings.HasPrefix(part, "(") && strings.HasSuffix(part, ")") {
		return part[1 : len(part)-1]
	}
	return part
}

// parseFactor reads names set side by side. If any is unknown they are opaque
// together, since "m above sea level" is not a product.
func parseFactor(text string) Unit {
	if text == "" || text == "1" {
		return Unit{}
	}
	if phrase, ok := phrases[strings.ToLower(text)]; ok {
		return Of(phrase)
	}
	if u, ok := parseKnown(text); ok {
		return u
	}
	if name, exponent, found := strings.Cut(text, "^"); found && name != "" {
		if power, ok := parsePower(exponent); ok {
			return named(name, power)
		}
	}
	return named(text, 1)
}

func parseKnown(text string) (Unit, bool) {
	var terms []term
	raise := 1
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '.' }) {
		switch strings.ToLower(word) {
		case "square", "sq":
			raise = 2
			continue
		case "cubic", "cu":
			raise = 3
			continue
		}
		name := strings.TrimRight(word, "0123456789-^")
		power, ok := 1, true
		if name != word {
			power, ok = parsePower(strings.TrimPrefix(word[len(name):], "^"))
		}
		s := lookup(name)
		if !ok || s == nil {
			return Unit{}, false
		}
		terms, raise = append(terms, term{s.name, power * raise}), 1
	}
	return product(terms), raise == 1 && terms != nil
}

func parsePower(text string) (int, bool) {
	power, err := strconv.Atoi(text)
	return power, err == nil && power != 0 && -maxPower <= power && power <= maxPower
}

// A Quantity is a number with its unit.
type Quantity struct {
	Value float64
	Unit  Unit
}

// ParseQuantity reads a number and a known unit, such as "200 m", "0.5mi" or
// "1,000 square feet". Its error is a diagnostic: missing_unit for a bare
// number, unit_mismatch for an unknown unit and bad_param for anything else.
func ParseQuantity(text string) (Quantity, error) {
	text = strings.TrimSpace(text)
	value, rest, ok := cutNumber(text)
	if !ok {
		return Quantity{}, plan.Errorf(plan.CodeBadParam, "%.60q is not a quantity", text).
			WithHint("Write a number with a decimal point and then a unit, such as 200 m or 0.5 mi.")
	}
	u, err := Parse(rest)
	switch {
	case err != nil:
		return Quantity{}, err
	case u.IsNone():
		return Quantity{}, plan.Errorf(plan.CodeMissingUnit, "%s has no unit", text).
			WithHint("Write the unit after it, such as %[1]s m or %[1]s ft.", text)
	case !u.Known():
		return Quantity{}, plan.Errorf(plan.CodeUnitMismatch, "%q is not a known unit", u.String()).
			WithHint("Use a unit such as m, km, ft, mi, m2, ha, acre, km2, s, min, h, d, km/h or deg.")
	}
	return Quantity{value, u}, nil
}

// cutNumber splits off a leading number. Commas may only mark thousands, since
// "1,5" is one and a half to many people.
func cutNumber(text string) (value float64, rest string, ok bool) {
	end := len(text) - len(strings.TrimLeft(text, "+-0123456789.,eE"))
	number := strings.TrimRight(text[:end], "eE")
	whole, fraction, _ := strings.Cut(number, ".")
	groups := strings.Split(strings.TrimLeft(whole, "+-"), ",")
	if len(groups) > 1 && (groups[0] == "" || groups[0][0] == '0' || len(groups[0]) > 3) || strings.Contains(fraction, ",") ||
		slices.ContainsFunc(groups[1:], func(g string) bool { return len(g) != 3 }) {
		return 0, "", false
	}
	value, err := strconv.ParseFloat(strings.ReplaceAll(number, ",", ""), 64)
	return value, text[len(number):], err == nil && !math.IsInf(value, 0)
}

// SI is the value in base units: metres, square metres, seconds, degrees.
func (q Quantity) SI() float64 { return between(q.Unit, q.Unit.Base()).Exact(q.Value) }
