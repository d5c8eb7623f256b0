package op

import (
	"testing"

	"github.com/geoplan/geoplan/plan"
)

func TestAYearIsFittedAsANumber(t *testing.T) {
	for _, c := range []struct {
		field       plan.Field
		categorical bool
	}{
		{plan.Field{Name: "year_built"}, false},
		{plan.Field{Name: "last_resurfaced", Description: "year last resurfaced"}, false},
		{plan.Field{Name: "school_year", Codes: map[string]string{"1": "reception"}}, true},
		{plan.Field{Name: "road_class"}, true},
	} {
		if c.field.Type, c.field.Role = plan.Integer, plan.Class; IsCategorical(c.field) != c.categorical {
			t.Errorf("%s is categorical: %t", c.field.Name, !c.categorical)
		}
	}
}
