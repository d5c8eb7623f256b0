package builtin

import (
	"testing"

	"github.com/geoplan/geoplan/internal/catalog"
)

// syntheticEstate has three turbines with a table of their output and one of their faults, and two depots in two forest stands.
func syntheticEstate(t *testing.T) *catalog.Catalog {
	return catalogOfLines(t, map[string][]string{
		"turbines.csv": {"tag,maker,power,hub_height,lit,rent,wkt",
			"T1,Borea,1000,50,true,100,POINT(500010 10)", "T2,Borea,2000,80,false,300,POINT(500200 10)", "T3,Cirrus,4000,90,false,200,POINT(500900 10)"},
		"production.csv": {"tag,energy", "T1,7000", "T2,1000", "T3,5000"},
		"faults.csv": {"tag,opened,closed,downtime", "T1,2022-12-30,2023-01-02,30", "T1,2023-03-01,2023-03-02,200", "T3,2023-12-30,2024-01-02,400",
			"T3,2023-12-31,2024-01-03,10"},
		"depots.csv": {"name,roof,wkt", "North Depot,tile,POINT(500000 20)", "South Depot,none,POINT(501000 20)"},
		"masts.csv":  {"id,height_m,wkt", "1,40,POINT(500000 50)", "2,70,POINT(500100 50)"},
		"stands.csv": {"name,age,customers,wkt", "Hill,10,500," + box(0, 0, 300, 100), "Vale,50,100," + box(300, 0, 1200, 100)},
		"geoplan.yaml": {"layers:",
			"  turbines: {crs: 'EPSG:32631', fields: {power: {unit: kW}, hub_height: {unit: m}, rent: {unit: EUR, description: weekly rent}}}",
			"  production: {description: Mean energy produced by each turbine, fields: {energy: {unit: kWh}}}",
			"  faults: {fields: {downtime: {unit: min}}}",
			"  depots: {crs: 'EPSG:32631', fields: {roof: {description: roof material}}}",
			"  masts: {crs: 'EPSG:32631'}",
			"  stands: {crs: 'EPSG:32631'}"},
	})
}

func TestFreerWordings(t *testing.T) {
	estate := syntheticEstate(t)
	for kind, answers := range map[string][]countyAnswer{
		"a table and its features": {
			{"Total energy by turbine manufacturer", "total_energy", []float64{8000, 5000}},
			{"How much energy was produced by turbines within 300 m of North Depot?", "total_energy", []float64{8000}},
			{"Which turbine produced the most energy?", "total_energy", []float64{7000}},
			{"How many faults are within 50 m of North Depot?", "count", []float64{2}},
		},
		"units": {
			{"What is the combined power of the turbines, in MW?", "total_power", []float64{7}},
			{"How many MWh of energy are there?", "total_energy", []float64{13}},
			{"How many faults lasted longer than 3 hours?", "count", []float64{2}},
			{"How many turbines cost more than 150 euros a week?", "count", []float64{2}},
		},
		"the date that the verb names": {
			{"How many faults were closed in 2023?", "count", []float64{2}},
			{"Number of faults closed each year", "count", []float64{2, 2}},
		},
		"each to its nearest": {
			{"Count the turbines by their nearest depot", "count", []float64{2, 1}},
			{"How many turbines are closer to South Depot than to any other depot?", "count", []float64{1}},
			{"How many turbines have North Depot as their nearest depot?", "count", []float64{2}},
			{"What is the maximum distance from each depot to the nearest turbine?", "maximum_distance", []float64{100.498756}},
		},
		"one figure for every row": {{"Add up the power of every turbine that is within 300 m of North Depot", "total_power", []float64{3000}}},
		"nearest without to":       {{"Find the 2 turbines nearest South Depot", "power", []float64{4000, 2000}}},
		"one of several": {
			{"Which of the stands is the biggest?", "age", []float64{50}},
			{"Which turbines have a rent above the average of the Borea turbines?", "power", []float64{2000}},
		},
		"each with its zone":  {{"Which stand is each turbine in?", "age", []float64{10, 10, 50}}},
		"a period of its own": {{"How many turbines have a rent over 150 a week?", "count", []float64{2}}},
		"the part of a place": {{"Area of Vale that is 100 m or less from Hill, in hectares", "area", []float64{1}}},
		"two periods":         {{"How many more faults were opened in 2023 than in 2022?", "difference", []float64{2}}},
		"a height of its own": {{"How many masts are above 60 m?", "count", []float64{1}}},
		"idle words": {
			{"How many depots are roofed with tile?", "count", []float64{1}},
			{"How many turbines were made by Borea?", "count", []float64{2}},
		},
		"what is absent": {
			{"How many depots have no roof?", "count", []float64{1}},
			{"How many turbines are unlit?", "count", []float64{2}},
		},
		"rates and weights": {
			{"Turbines per hundred customers in each stand", "count_per_100_customers", []float64{0.4, 1}},
			{"What is the area-weighted mean age of the stands?", "average_age", []float64{40}},
			{"Average hub height of turbines weighted by power", "average_hub_height", []float64{570. / 7}},
			{"Average power of turbines in Hill versus Vale", "average_power", []float64{1500, 4000}},
		},
		"a noun that is also a verb": {
			{"How many stands have at least one depot within 5 m?", "count", []float64{2}},
			{"Which is the oldest stand?", "age", []float64{50}},
		},
		"a description's statistic":  {{"mean energy", "average_energy", []float64{13000. / 3}}},
		"every row with a condition": {{"List every turbine within 50 m of a depot", "power", []float64{1000}}},
	} {
		for _, answer := range answers {
			t.Run(kind+"/"+answer.question, func(t *testing.T) { answer.check(t, estate) })
		}
	}
	for _, question := range []string{
		"How many hubs are taller than 60 m?",
		"How many turbines were replaced by Borea?",
		"How many depots are not roofed within 100 m of a turbine?",
		"How many faults started in 2023?",
		"How many turbines have a downtime over 20?",
	} {
		if r := mustRead(t, estate, question); r.Plan != nil {
			t.Errorf("%q was read as %s", question, r.Understood)
		}
	}
}
