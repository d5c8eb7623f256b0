package builtin

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/geoplan/geoplan/internal/catalog"
	"github.com/geoplan/geoplan/plan"
)

// syntheticHarbour has five moorings at two piers in two basins, and their repairs.
func syntheticHarbour(t *testing.T) *catalog.Catalog {
	return catalogOfLines(t, map[string][]string{
		"moorings.csv": {"ref,category,owner,fee,depth,condition,wkt",
			"M1,visitor,church,100,2,1,POINT(500010 10)", "M2,visitor,council,300,4,2,POINT(500050 10)", "M3,resident,council,350,6,3,POINT(500100 10)",
			"M4,resident,church,600,8,1,POINT(500900 10)", "M5,commercial,council,50,3,1,POINT(500950 10)"},
		"piers.csv":   {"name,berths,staff,wkt", "North Pier,40,2,POINT(500000 10)", "South Pier,30,6,POINT(501000 10)"},
		"basins.csv":  {"name,boats,wkt", "Inner,10," + box(-10, 0, 300, 100), "Outer,40," + box(300, 0, 1200, 100)},
		"marinas.csv": {"name,slips,wkt", "Quay,12,POINT(500010 60)"},
		"creches.csv": {"name,wkt", "Little Gulls,POINT(500020 50)"},
		"repairs.csv": {"job,done_on,cost,wkt", "J1,2023-03-06,10,POINT(500010 20)", "J2,2023-03-11,30,POINT(500010 20)", "J3,2024-03-08,50,POINT(500900 20)",
			"J4,2024-07-07,70,POINT(500900 20)", "J5,2024-07-09,90,POINT(500010 20)"},
		"geoplan.yaml": {"layers:",
			"  moorings: {crs: 'EPSG:32631', fields: {fee: {unit: EUR}, depth: {unit: m}, condition: {codes: {1: good, 2: fair, 3: poor}}}}",
			"  piers: {crs: 'EPSG:32631'}", "  basins: {crs: 'EPSG:32631'}", "  creches: {crs: 'EPSG:32631'}",
			"  marinas: {crs: 'EPSG:32631', concepts: [marina, slip]}",
			"  repairs: {crs: 'EPSG:32631', fields: {cost: {unit: EUR}}}"},
	})
}

var restatedAnswers = map[string][]countyAnswer{
	"any order": {
		{"For 2024, count the repairs within 200 m of a pier by basin.", "count", []float64{1, 2}},
		{"Add up the cost of 2024's repairs by basin; which is top?", "total_cost", []float64{120}},
		{"Divide each basin's mooring count by its boats and tell me which basin comes out highest", "count_per_boats", []float64{0.3}},
	},
	"why it is asked": {
		{"Dredging audit: flag every mooring that is 60 metres or less from a creche.", "fee", []float64{100, 300}},
		{"We're rebuilding near the piers. Which moorings are within 20 m of one?", "fee", []float64{100}},
	},
	"one row's extreme, not a total": {
		{"Which basin has the single most expensive mooring?", "maximum_fee", []float64{600}},
		{"Which basin has the mooring with the lowest fee?", "minimum_fee", []float64{50}},
		{"Name our highest-fee mooring.", "fee", []float64{600}},
		{"What's the biggest basin by area?", "boats", []float64{40}},
	},
	"a bound on each group's total": {
		{"Add up the fee by category and keep only those over 500 euros.", "total_fee", []float64{950}},
		{"Which basins have combined mooring fees above 700 euros?", "total_fee", []float64{750}},
	},
	"denials": {
		{"How many moorings neither touch Outer nor come within 20 m of a pier?", "count", []float64{2}},
		{"Total fee of all categories but visitor", "total_fee", []float64{1000}},
		{"How many piers don't have a commercial mooring within 100 m?", "count", []float64{1}},
	},
	"a field before a synonym": {{"Total number of slips in each basin", "total_slips", []float64{12, 0}}},
	"a ratio of fields":        {{"Which piers have more than 10 berths per staff?", "berths", []float64{40}}},
	"codes are no flag":        {{"How many moorings are in poor condition?", "count", []float64{1}}},
	"a singular in -che":       {{"How many moorings are within 60 m of a creche?", "count", []float64{2}}},
	"a range of weekdays":      {{"Count Monday-Friday repairs", "count", []float64{3}}},
	"two periods":              {{"Mean repair cost in 2024 minus the mean repair cost in 2023", "difference", []float64{50}}},
	"one of several":           {{"Of the moorings with a depth over 3 m, which is closest to a creche?", "fee", []float64{300}}},
}

func TestRestatedQuestions(t *testing.T) {
	harbour := syntheticHarbour(t)
	for kind, answers := range restatedAnswers {
		for _, answer := range answers {
			t.Run(kind+"/"+answer.question, func(t *testing.T) { answer.check(t, harbour) })
		}
	}
}

func TestNoWordThatCouldNarrowIsDropped(t *testing.T) {
	harbour := syntheticHarbour(t)
	for _, question := range []string{
		"How many moorings are used?",
		"How many affected moorings are in Inner?",
		"How many churches are in each basin?",
		"How many incidents are in Outer?",
		"How many moorings are in the park?",
		"Distance from the moorings to the closest train station",
		"Who owns the piers?",
		"Which basins have only visitor moorings in them?",
		"Which basins have both visitor and commercial moorings?",
		"Which piers are in poor condition?",
		"How many moorings within 200 of a pier?",
		"Hit-and-run repairs by basin",
	} {
		if r := mustRead(t, harbour, question); r.Plan != nil {
			t.Errorf("%q was read as %s", question, r.Understood)
		}
	}
}

func TestARestatementIsStated(t *testing.T) {
	r := mustRead(t, syntheticHarbour(t), "Add up the cost of 2024's repairs by basin; which is top?")
	if want := `the question is read as "top 1 basins by total cost of repairs (done_on in 2024)"`; r.Plan == nil || r.Plan.Assumptions[0] != want {
		t.Errorf("got %+v, want the assumption %s", r.Plan, want)
	}
}

func TestTwoReadersThatDisagreeGiveNoAnswer(t *testing.T) {
	harbour := syntheticHarbour(t)
	const question = "Total fee of the moorings in each basin"
	lex := newLexicon(t.Context(), harbour)
	if own := mustRead(t, harbour, question); crossChecked(lex, question, own) != own {
		t.Error("a true reading was doubted")
	}
	for _, misreading := range []string{"Average fee of the moorings in each basin", "Total cost of the repairs in each basin", "Top 1 basins by total fee of moorings"} {
		r := crossChecked(lex, question, mustRead(t, harbour, misreading))
		if r.Plan != nil || r.Diagnostics[0].Code != plan.CodeAmbiguous || mustRead(t, harbour, r.Choices[0].Question).Plan == nil {
			t.Errorf("%q passed for it: %+v", misreading, r)
		}
	}
}

func TestShuffledWordsNeverCrashTheRestater(t *testing.T) {
	var words []string
	for _, kind := range slices.Sorted(maps.Keys(restatedAnswers)) {
		for _, answer := range restatedAnswers[kind] {
			words = append(words, strings.Fields(answer.question)...)
		}
	}
	words = append(words, strings.Fields("IDW linear model predict R2 gaps episodes rolling trend nearest walk share stage gauges rain ignoring minutes than hull when slope forest")...)
	random, restated := rand.New(rand.NewPCG(1, 2)), 0
	for _, c := range []*catalog.Catalog{syntheticHarbour(t), syntheticGauges(t)} {
		lex := newLexicon(t.Context(), c)
		for range 400 {
			question := make([]string, 2+random.IntN(6))
			for i := range question {
				question[i] = words[random.IntN(len(words))]
			}
			if r, _ := readRestated(lex, strings.Join(question, " ")); r != nil {
				restated++
			}
		}
	}
	if restated == 0 || restated > 80 {
		t.Errorf("%d of 800 shuffles were restated", restated)
	}
}
